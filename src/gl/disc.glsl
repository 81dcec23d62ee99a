in vec4 v_at;
flat in vec4 v_color;
out vec4 out_color;

void main() {
  // A pixel's side, in diameters. The edge is that soft, and a mere speck is faint.
  float pixel = max(v_at.z + v_at.w, 1e-6);
  float inside = clamp((0.5 - length(v_at.xy - 0.5)) / pixel + 0.5, 0.0, 1.0);
  out_color = v_color * inside * min(1.0, 2.0 / pixel);
}
