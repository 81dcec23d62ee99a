uniform float u_amount;
uniform vec4 u_color;

void main() {
  vec3 c = noise_product(v_uv);
  vec4 cloud = vec4(c, 0.33 * (c.r + c.g + c.b));
  cloud = max(cloud - (1.0 - u_amount), 0.0) / max(u_amount, 1e-6);
  // Thick cloud is dark.
  cloud.rgb = 1.0 - cloud.rgb;
  out_color = over(cloud * u_color, gradient(v_uv.y)) * v_color;
}
