uniform float u_wisps;

float chance_at(uvec2 cell) {
  uint x = (cell.x & 0xffffu) * 0x9e3779b1u ^ cell.y * 0x85ebca77u;
  return float(int((x ^ x >> 15) * 0x2c1b3c6du >> 8)) / 16777216.0;
}

// From -0.5 to 0.5. It repeats after 1024 cells.
float smooth_noise(vec2 p) {
  vec2 cell = floor(p), x = p - cell;
  uvec4 at = uvec4(ivec2(cell).xyxy + ivec4(0, 0, 1, 1)) & 1023u;
  x *= x * (3.0 - 2.0 * x);
  return mix(mix(chance_at(at.xy), chance_at(at.zy), x.x),
             mix(chance_at(at.xw), chance_at(at.zw), x.x), x.y) - 0.5;
}

// How much of the sky it hides, where a ray meets it.
float cirrus(vec3 place, float blur) {
  vec4 turns = virga_phases[9] + kWaves9 * (0.3 * place);
  vec2 p = 1024.0 * turns.xy;
  vec4 sway = wave(turns.zwzw * vec4(3.0, 3.0, 8.0, 7.0));
  float patches = smooth_noise(p + 5.0 * sway.xy);
  p += 4.0 * sway.xy + 0.8 * sway.wz + 0.25 * patches;
  float fine = clamp(1.0 - 8.0 * blur, 0.0, 1.0);
  float streaks = 0.5 * smooth_noise(mat2(2.0, -3.0, 1.0, 6.0) * p) +
                  0.3 * fine * smooth_noise(mat2(5.0, -9.0, 3.0, 17.0) * p) +
                  0.16 * fine * fine * smooth_noise(mat2(19.0, -23.0, 13.0, 41.0) * p);
  float thickness = max(0.8 * patches + streaks + 0.6 * u_wisps - 0.2, 0.0);
  return min(thickness * thickness * 1.3, 0.8) * min(5.0 * u_wisps, 1.0);
}
