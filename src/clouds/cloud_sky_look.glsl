void main() {
  vec4 color = sky(v_uv);
  color.rgb += stars() * (1.0 - cloudiness(v_uv)) * (1.0 - color.rgb);
  out_color = color * v_color;
}
