// A leaf that burns away. a_burnt and a_grain are the particle's own, from the effect file.
uniform sampler2D u_noise;
uniform vec3 u_ember;

void main() {
  vec2 p = 2.0 * v_uv - 1.0;
  p.x += 0.12 * (p.y * p.y - 0.4);
  float half_width = 0.58 * (1.0 - p.y * p.y) * (1.0 + 0.3 * p.y) * (1.0 + 0.05 * sin(34.0 * p.y));
  float inside = half_width - abs(p.x);
  float rib = 1.0 - smoothstep(0.0, 0.035, abs(p.x));
  float veins = 1.0 - smoothstep(0.0, 0.1, abs(fract(3.0 * (p.y + 0.8 * abs(p.x))) - 0.5));
  vec3 leaf = v_color.rgb * (1.0 - 0.3 * max(rib, 0.6 * veins)) * (p.x > 0.0 ? 1.0 : 0.86);

  // The fire eats in from the rim, along the noise.
  float fuel = 0.75 * texture(u_noise, 0.55 * v_uv + a_grain).r + 0.55 * inside;
  float left = fuel - a_burnt;
  leaf *= mix(0.12, 1.0, smoothstep(0.04, 0.2, left));
  float glow = 1.0 - smoothstep(0.0, 0.07, left);
  leaf += u_ember * (1.6 * glow + 3.0 * pow(glow, 5.0));

  float edge = min(inside / fwidth(inside), left / fwidth(left));
  out_color = vec4(leaf, v_color.a * clamp(edge + 0.5, 0.0, 1.0));
}
