// Leaves the clouds over their sky, premultiplied, with the alpha of the clouds alone.
uniform highp usampler2D virga_scouted;
uniform vec4 u_color;

out vec4 virga_out;

const float kOpaqueBelow = 0.03;
const float kCirrusHeight = 6.0;

// Takes the next shell out of what the scout found.
int next_shell(INOUT(ivec4) shells) {
  if (shells.x == 0) shells = ivec4(shells.yz, 0, shells.w + kShellsInAWord);
  if (shells.x == 0) shells = ivec4(shells.yz, 0, shells.w + kShellsInAWord);
  int bit = shells.x & -shells.x;
  shells.x ^= bit;
  return shells.w + (floatBitsToInt(float(bit | int(bit == 0))) >> 23) - 127;
}

// For the nearest cloud and for all of them: how much of the ray is hidden, and that times the
// distance at which it is.
void march(Ray ray, OUT(vec2) nearest, OUT(vec2) total) {
  ivec2 block = ivec2(uvec2(gl_FragCoord.xy) / uint(kScoutBlock));
  ivec4 shells = ivec4(texelFetch(virga_scouted, block, 0));
  float weight = shells.x != 0 ? 1500.0 * min(12.0 * u_amount, 1.0) : 0.0;
  float clear = 1.0, before = -1.0;
  nearest = total = vec2(0.0);
  if (nowhere(weight > 0.0)) return;
  do {
    weight = pick(still(clear > kOpaqueBelow), weight, 0.0);
    vec2 at = shell_at(next_shell(shells));
    Phases p = along(ray.from, ray.slopes, at.x);
    vec3 bend;
    float height = height_at(ray, at.x), blur = ray.pixel * at.x;
    float covered = cover(p, ray.least, bend), lumps = bulk(p, bend);
    float inside = inside_by(covered, lumps + detail(p, bend, blur), height);
    // Tops are firm; bases and small clouds are misty.
    float firm = min(height + 0.19 + 0.3 * abs(covered), 0.72);
    float depth = weight * firm * firm * positive(inside) * at.y / (1.0 + 120.0 * blur);
    float left = clear / (1.0 + depth * (1.0 + 0.5 * depth));
    // It began where the line between the two samples crosses 0.
    float t = at.x - at.y * positive(inside) / (positive(inside) + positive(-before) + 1e-6);
    vec2 hidden = (clear - left) * vec2(1.0, t);
    float beyond = (t * nearest.x - nearest.y) / (nearest.x + 0.03);
    nearest += hidden * clamp(1.7 - 4.5 * beyond, 0.0, 1.0);
    total += hidden;
    clear = left;
    before = inside;
  } while (clear > kOpaqueBelow && (shells.x | shells.y | shells.z) != 0);
}

// A cloud at this distance, which fades into the air, or away if there is no sky.
vec4 cloud_at(Ray ray, float t, vec4 behind) {
  float haze = 1.0 - 1.0 / (1.0 + 0.035 * behind.a + t * (0.005 + 0.0018 * t));
  vec3 light = cloud_light(ray, t) * u_color.rgb * u_color.rgb;
  vec3 color = exposed(mix(light, unexposed(behind.rgb), haze * behind.a));
  float alpha = (1.0 - haze * (1.0 - behind.a)) * (1.0 - smoothstep(0.6 * kFarthest, kFarthest, t));
  return vec4(color, 1.0) * alpha;
}

// Light is worked out just once for the nearest cloud, and once for all behind it if they show.
vec4 cumulus(Ray ray, vec4 behind) {
  vec2 part, total;
  march(ray, part, total);
  if (nowhere(total.x > 0.0)) return vec4(0.0);
  vec2 rest = total - part;
  float next_share = max(1.05 * rest.x / (total.x + 0.01) - 0.05, 0.0), share = 1.0 - next_share;
  vec4 color = vec4(0.0);
  do {
    color += share * cloud_at(ray, clamp(part.y / max(part.x, 1e-20), 0.0, kFarthest), behind);
    part = rest;
    share = next_share;
    next_share = 0.0;
  } while (share > 0.0);
  return color * min(total.x / (1.0 - kOpaqueBelow), 1.0);
}

vec4 wisps(Ray ray) {
  if (nowhere(u_wisps > 0.0)) return vec4(0.0);
  float t = min(distance_to(ray, kCirrusHeight), 400.0);
  float alpha = cirrus(ray.way * t, ray.pixel * t) * exp2(-0.04 * t);
  alpha *= min(4.0 * u_amount, 1.0) * (1.0 - u_overcast);
  return vec4(exposed(2.6 * u_light + 0.8 * u_ambient) * u_color.rgb, 1.0) * alpha;
}

void main() {
  Ray ray = own_ray();
  vec4 behind = air(ray.uv, ray.way);
  vec4 clouds = cumulus(ray, behind);
  clouds = (clouds + wisps(ray) * (1.0 - clouds.a)) * u_color.a;
  vec3 sky = min(behind.rgb + sun_or_moon(ray.way, ray.pixel), 1.0) * behind.a;
  // Less than half a step of the buffer either way, which hides its bands.
  float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 280.0;
  virga_out = vec4(clouds.rgb + sky * (1.0 - clouds.a), clouds.a) + dither;
}
