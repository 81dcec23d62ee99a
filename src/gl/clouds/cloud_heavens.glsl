vec3 virga_chance(ivec3 cell) {
  uint x = uint(cell.x) * 0x9e3779b1u ^ uint(cell.y) * 0x85ebca77u ^ uint(cell.z) * 0xc2b2ae3du;
  x = (x ^ x >> 15) * 0x2c1b3c6du;
  return vec3(ivec3(uvec3(x >> 22, x >> 12, x >> 2) & 1023u)) / 1023.0;
}

// The angle that a pixel spans in the middle of the view.
float virga_pixel_angle() {
  return 2.0 * length(virga_rays[1]) / (length(virga_rays[2]) * u_resolution.y);
}

// The light of whichever is up.
vec3 sun_and_moon(vec3 ray) {
  const float kRadius = 0.011;
  vec3 off = (ray - u_to_light) / kRadius;
  float edge = mix(0.35, 0.04, u_night) + virga_pixel_angle() / kRadius;
  float disc = clamp(0.5 + (1.0 - length(off)) / edge, 0.0, 1.0);
  vec3 a = off - vec3(-0.3, 0.35, 0.0), b = off - vec3(0.35, 0.1, 0.0), c = off - vec3(-0.35, -0.3, 0.0);
  float seas = max(1.0 - 5.0 * dot(a, a), 0.0) + max(1.0 - 8.0 * dot(b, b), 0.0) + max(1.0 - 10.0 * dot(c, c), 0.0);
  vec3 color = mix(2.0 * u_glow, vec3(0.8, 0.76, 0.62) - 0.17 * seas, u_night);
  return color * disc * clamp(200.0 * ray.y, 0.0, 1.0) * min(8.0 * u_glow.r, 1.0) * (1.0 - overcast());
}

// Each cell of a grid round the viewer has one, most of them too faint or too far to be seen.
vec3 stars(vec3 ray) {
  const float kCells = 110.0;
  vec3 cell = floor(ray * kCells);
  vec3 chance = virga_chance(ivec3(cell));
  vec3 off = ray * kCells - cell - 0.25 - 0.5 * chance;
  off -= ray * dot(off, ray);
  float radius = clamp(1.5 * kCells * virga_pixel_angle(), 0.05, 0.25);
  float spot = max(1.0 - dot(off, off) / (radius * radius), 0.0);
  float rank = fract(61.0 * chance.x + 17.0 * chance.y);
  float bright = 0.012 / (0.012 + rank) - 0.012;
  vec3 color = mix(vec3(0.75, 0.85, 1.1), vec3(1.1, 0.95, 0.8), chance.z);
  return color * (1.3 * spot * spot * bright * u_night * clamp(8.0 * ray.y, 0.0, 1.0) * (1.0 - overcast()));
}
