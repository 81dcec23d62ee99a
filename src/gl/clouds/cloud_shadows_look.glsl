uniform vec4 u_color;

void main() {
  out_color = vec4(u_color.rgb, u_color.a * clouds(v_uv).a + dither()) * v_color;
}
