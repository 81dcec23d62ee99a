uniform sampler2D u_texture;
uniform vec4 u_sheet;

in vec4 v_at;
flat in vec4 v_color;
flat in vec2 v_cell;
out vec4 out_color;

void main() {
  vec2 uv = vec2(v_at.x, 1.0 - v_at.y);
  if (u_sheet.z * u_sheet.w > 1.0) {
    // Half a texel from the cell's edge, so that its neighbours do not bleed in.
    vec2 inset = min(0.5 * u_sheet.zw / vec2(textureSize(u_texture, 0)), 0.5);
    uv = (v_cell + clamp(uv, inset, 1.0 - inset)) / u_sheet.zw;
  }
  vec4 texel = texture(u_texture, uv);
  if (kLinear) {
    float cover = u_premultiplied ? max(texel.a, 1e-5) : 1.0;
    texel.rgb = to_linear(texel.rgb / cover) * cover;
  }
  vec2 overlap = min(v_at.xy + v_at.zw, 1.0) - max(v_at.xy - v_at.zw, 0.0);
  vec2 inside = clamp(overlap / max(2.0 * v_at.zw, 1e-20), 0.0, 1.0);
  out_color = texel * v_color * (v_at.z > 1e-5 ? inside.x : 1.0) * (v_at.w > 1e-5 ? inside.y : 1.0);
}
