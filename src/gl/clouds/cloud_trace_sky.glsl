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
  float weight = shells.x != 0 ? min(12.0 * u_amount, 1.0) : 0.0, clear = 1.0, before = -1.0;
  vec4 sum = vec4(0.0);
  bool more;
  // Once for each cloud that the ray meets,
  do {
    float was_clear = clear, distances = 0.0;
    // and for each shell in that.
    do {
      vec2 at = shell_at(next_shell(shells));
      Phases p = along(ray.from, ray.slopes, at.x);
      vec3 bend;
      float height = height_at(ray, at.x), blur = ray.pixel * at.x;
      float lumps = bulk(p, height, bend);
      float inside = inside_by(cover(p, ray.least), lumps + detail(p, bend, blur), height);
      // Tops are firm, and bases are misty.
      float high = height + 0.3, firm = 900.0 * high * high / (1.0 + 90.0 * blur);
      float within = max(inside, 0.0), depth = weight * firm * within * at.y * within / (within + 0.012);
      float left = clear / (1.0 + depth * (1.0 + 0.5 * depth));
      // It began where the line between the two samples crosses 0.
      distances += (clear - left) * (at.x - at.y * within / (within + max(-before, 0.0) + 1e-6));
      clear = left;
      before = inside;
      more = clear > kOpaqueBelow && (shells.x | shells.y | shells.z) != 0;
    } while (more && (before > -0.015 || was_clear - clear < 0.03));
    float hidden = was_clear - clear, t = distances / max(hidden, 1e-20);
    vec3 color = mix(haze, exposed(cloud_light(ray, t)) * u_color.rgb, exp2(-t * vec3(0.036, 0.04, 0.048)));
    sum += vec4(color, 1.0) * (hidden * (1.0 - smoothstep(0.6 * kFarthest, kFarthest, t)));
  } while (more);
  return sum / max(1.0 - clear, 1.0 - kOpaqueBelow);
}

void main() {
  Ray ray = own_ray();
  vec4 behind = air(ray.uv, ray.way);
  vec4 clouds = cumulus(ray, behind.rgb);
  float far = min(distance_to(ray, 6.0), 400.0);
  float veil = cirrus(ray.way * far, ray.pixel * far) * exp2(-0.04 * far) * min(4.0 * u_amount, 1.0) * (1.0 - overcast());
  clouds += vec4(exposed(2.1 * u_light + 0.8 * u_ambient) * u_color.rgb, 1.0) * (veil * (1.0 - clouds.a));
  clouds *= u_color.a;
  vec3 sky = min(behind.rgb + sun_or_moon(ray.way, ray.pixel), 1.0) * behind.a;
  // Less than half a step of the buffer either way, which hides its bands.
  float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 280.0;
  virga_out = vec4(clouds.rgb + sky * (1.0 - clouds.a), clouds.a) + dither;
}
