uniform vec4 u_color;

void main() {
  out_color = vec4(u_color.rgb, u_color.a * cloudiness(v_uv)) * v_color;
}
