void main() {
  // The edge fades over one pixel, within the quad.
  float pixel = min(length(vec2(dFdx(v_uv.x), dFdy(v_uv.x))), 0.5);
  float radius = 0.5 - 0.5 * pixel * smoothstep(0.1, 0.3, pixel);
  out_color = v_color;
  out_color.a *= clamp((radius - length(v_uv - 0.5)) / pixel + 0.5, 0.0, 1.0) * 0.25 / (radius * radius + pixel * pixel / 12.0);
}
