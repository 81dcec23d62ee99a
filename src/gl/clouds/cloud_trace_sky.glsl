// Leaves the clouds over their sky, premultiplied, with the alpha of the clouds alone.
uniform highp usampler2D virga_scouted;
uniform vec4 u_color;

out vec4 virga_out;

const float kOpaqueBelow = 0.03;

// Takes the next shell out of what the scout found.
int next_shell(inout ivec4 shells) {
  if (shells.x == 0) shells = ivec4(shells.yz, 0, shells.w + kShellsInAWord);
  if (shells.x == 0) shells = ivec4(shells.yz, 0, shells.w + kShellsInAWord);
  int bit = shells.x & -shells.x;
  shells.x ^= bit;
  return shells.w + (floatBitsToInt(float(bit | int(bit == 0))) >> 23) - 127;
}

vec4 cumulus(Ray ray, vec3 haze) {
  ivec4 shells = ivec4(texelFetch(virga_scouted, ivec2(uvec2(gl_FragCoord.xy) / uint(kScoutBlock)), 0));
  float weight = shells.x != 0 ? 1500.0 * min(12.0 * u_amount, 1.0) : 0.0, clear = 1.0, before = -1.0;
  // Light is worked out only once for the nearest cloud, and once for all behind it. These are how
  // much of the ray each hides, and that times its distance.
  vec2 near = vec2(0.0), all = vec2(0.0);
  do {
    vec2 at = shell_at(next_shell(shells));
    Phases p = along(ray.from, ray.slopes, at.x);
    vec3 bend;
    float height = height_at(ray, at.x), blur = ray.pixel * at.x;
    float covered = cover(p, ray.least, bend), lumps = bulk(p, bend);
    float inside = inside_by(covered, lumps + detail(p, bend, blur), height);
    // Tops are firm, and bases are misty.
    float high = height + 0.16 + 0.3 * abs(covered), firm = weight * high * high / (1.0 + 120.0 * blur);
    float within = 0.5 * (inside + abs(inside)), depth = firm * within * at.y;
    float left = clear / (1.0 + depth * (1.0 + 0.5 * depth));
    // It began where the line between the two samples crosses 0.
    float t = at.x - at.y * within / (within + 0.5 * (abs(before) - before) + 1e-6);
    vec2 hidden = (clear - left) * vec2(1.0, t);
    near += hidden * clamp(1.7 - 3.0 * (t * near.x - near.y) / (near.x + 0.03), 0.0, 1.0);
    all += hidden;
    clear = left;
    before = inside;
  } while (clear > kOpaqueBelow && (shells.x | shells.y | shells.z) != 0);

  vec2 part = near, rest = all - near;
  float far_share = max(1.05 * rest.x / (all.x + 0.01) - 0.05, 0.0), share = 1.0 - far_share;
  vec4 sum = vec4(0.0);
  do {
    float t = part.y / max(part.x, 1e-20);
    vec3 color = exposed(mix(unexposed(haze), cloud_light(ray, t) * u_color.rgb * u_color.rgb, 1.0 / (1.0 + t * (0.012 + 0.0016 * t))));
    sum += vec4(color, 1.0) * (share * (1.0 - smoothstep(0.6 * kFarthest, kFarthest, t)));
    part = rest;
    share = far_share;
    far_share = 0.0;
  } while (share > 0.0);
  return sum * min(all.x / (1.0 - kOpaqueBelow), 1.0);
}

void main() {
  Ray ray = own_ray();
  vec4 behind = air(ray.uv, ray.way);
  vec4 clouds = cumulus(ray, behind.rgb);
  float far = min(distance_to(ray, 6.0), 400.0);
  float veil = cirrus(ray.way * far, ray.pixel * far) * exp2(-0.04 * far) * min(4.0 * u_amount, 1.0) * (1.0 - u_overcast);
  clouds += vec4(exposed(2.6 * u_light + 0.8 * u_ambient) * u_color.rgb, 1.0) * (veil * (1.0 - clouds.a));
  clouds *= u_color.a;
  vec3 sky = min(behind.rgb + sun_or_moon(ray.way, ray.pixel), 1.0) * behind.a;
  // Less than half a step of the buffer either way, which hides its bands.
  float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 280.0;
  virga_out = vec4(clouds.rgb + sky * (1.0 - clouds.a), clouds.a) + dither;
}
