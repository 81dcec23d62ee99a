uniform float u_threshold;
uniform float u_border;
uniform vec4 u_border_color;
uniform vec4 u_fill_color;

void main() {
  float field = texture(u_texture, v_uv).a;
  out_color = (field < u_border ? u_border_color : u_fill_color) * v_color;
  if (field < u_threshold) out_color.a = 0.0;
}
