void main() {
  float pixel = length(vec2(dFdx(v_uv.x), dFdy(v_uv.x)));
  out_color = v_color;
  out_color.a *= clamp((0.5 - length(v_uv - 0.5)) / pixel + 0.5, 0.0, 1.0);
}
