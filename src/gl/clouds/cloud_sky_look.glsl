void main() {
  vec4 color = sky(v_uv);
  color.rgb = min(color.rgb + stars(v_uv) * (1.0 - cloudiness(v_uv)), 1.0);
  out_color = color * v_color;
}
