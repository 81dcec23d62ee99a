// The clouds over their sky, with straight alpha.
vec4 sky(vec2 uv) {
  vec4 traced = virga_traced_at(uv);
  if (kOpaque) return vec4(traced.rgb, 1.0);
  float alpha = mix(clear_sky(uv, ray_at(uv)).a, 1.0, traced.a);
  return vec4(min(traced.rgb / max(alpha, 1e-4), 1.0), alpha);
}

vec3 virga_chance(ivec3 cell) {
  uint x = uint(cell.x) * 0x9e3779b1u ^ uint(cell.y) * 0x85ebca77u ^ uint(cell.z) * 0xc2b2ae3du;
  x = (x ^ x >> 15) * 0x2c1b3c6du;
  return vec3(ivec3(uvec3(x >> 22, x >> 12, x >> 2) & 1023u)) / 1023.0;
}

// Their light. Each cell of a grid round the viewer has one, most of them too faint to be seen.
vec3 stars(vec2 uv) {
  if (!kNights) return vec3(0.0);
  const float kCells = 110.0;
  vec3 ray = ray_at(uv), at = ray * kCells, cell = floor(at);
  vec3 chance = virga_chance(ivec3(cell));
  vec3 off = at - cell - 0.25 - 0.5 * chance;
  off -= ray * dot(off, ray);
  float radius = clamp(1.5 * length(dFdy(at)), 0.05, 0.25);
  float spot = max(1.0 - dot(off, off) / (radius * radius), 0.0);
  float bright = 0.012 / (0.012 + fract(61.0 * chance.x + 17.0 * chance.y)) - 0.012;
  vec3 color = mix(vec3(0.75, 0.85, 1.1), vec3(1.1, 0.95, 0.8), chance.z);
  return color * (1.3 * spot * spot * bright * u_night * clamp(8.0 * ray.y, 0.0, 1.0) * (1.0 - overcast()));
}
