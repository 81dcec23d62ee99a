// Courses of stone in the light of a fire at the origin.
uniform sampler2D u_noise;
uniform vec2 u_size;
uniform float u_flicker;

void main() {
  vec2 at = (v_uv - 0.5) * vec2(u_size.x, -u_size.y);
  vec2 grid = at * vec2(1.7, 3.6) + 0.14 * texture(u_noise, 0.2 * at).r;
  grid.x += 0.5 * floor(grid.y);
  vec2 in_stone = (0.5 - abs(fract(grid) - 0.5)) * vec2(2.1, 1.0);
  float face = smoothstep(0.02, 0.09, min(in_stone.x, in_stone.y));
  float tone = textureLod(u_noise, floor(grid) * 0.371, 0.0).r;
  vec3 stone = mix(vec3(0.42, 0.36, 0.33), vec3(0.66, 0.56, 0.46), tone);
  stone *= (0.7 + 0.55 * texture(u_noise, 0.9 * at).r) * mix(0.3, 1.0, face);
  vec2 away = at - vec2(0.0, 0.5);
  vec3 light = vec3(0.1, 0.12, 0.2) + vec3(1.3, 0.75, 0.36) * u_flicker / (1.0 + 0.7 * dot(away, away));
  // The hearth, with a heap of coals.
  float grain = texture(u_noise, 1.3 * at).r;
  float heap = 0.2 * exp(-pow(abs(at.x) / 0.5, 3.0)) * (0.6 + 0.8 * grain) - at.y;
  float glow = smoothstep(0.35, 0.75, grain) * exp(-5.0 * at.x * at.x - 30.0 * pow(abs(at.y - 0.1), 2.0));
  vec3 hearth = vec3(0.13, 0.1, 0.09) * (0.5 + grain) * light + vec3(2.0, 0.6, 0.1) * glow * u_flicker;
  out_color = vec4(mix(stone * light, hearth, clamp(heap / fwidth(heap) + 0.5, 0.0, 1.0)), 1.0);
}
