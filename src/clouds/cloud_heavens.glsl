uniform float virga_starlight;
in vec3 virga_ray;

// The clouds over their sky, with straight alpha.
vec4 sky(vec2 uv) {
  vec4 traced = virga_traced_at(uv);
  if (kOpaque) return vec4(traced.rgb, 1.0);
  float alpha = mix(clear_sky(uv, ray_at(uv)).a, 1.0, traced.a);
  return vec4(min(traced.rgb / max(alpha, 1e-4), 1.0), alpha);
}

// Their light at this fragment. Each cell of a grid round the viewer has one, most of them too
// faint or too far to be seen.
vec3 stars() {
  if (!kNights) return vec3(0.0);
  vec3 at = virga_ray * (110.0 * inversesqrt(dot(virga_ray, virga_ray))), cell = floor(at);
  uvec3 words = uvec3(ivec3(cell)) * uvec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
  uint word = words.x ^ words.y ^ words.z;
  word = (word ^ word >> 15) * 0x2c1b3c6du;
  // Each from -2^31 to 2^31.
  vec4 chance = vec4(ivec4(word << 6, word << 11, word << 16, word));
  vec3 off = at - cell - 0.5 - 1.1e-10 * chance.xyz, pixel = dFdy(at);
  // Where pixels are large, stars are faint rather than wide.
  float spot = 1.0 - dot(off, off) * (14.0 + 0.85 / (0.011 + 1.2 * dot(pixel, pixel)));
  float bright = (spot + abs(spot)) * (9e7 / (1.5e8 + abs(chance.w)) - 0.035);
  float high = max(at.y, 0.0), warm = 7e-11 * chance.x;
  return vec3(1.0 + warm, 1.0, 1.05 - warm) * (bright * virga_starlight * high / (high + 10.0));
}
