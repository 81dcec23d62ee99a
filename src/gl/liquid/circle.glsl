void main() {
  vec4 circle = texture(u_circle, v_uv);
  out_color = vec4(1.0, 1.0, 1.0, circle.r * circle.a);
}
