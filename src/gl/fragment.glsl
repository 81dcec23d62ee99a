uniform sampler2D u_texture;
uniform vec4 u_sheet;

in vec2 v_uv;
flat in vec4 v_color;
flat in vec2 v_cell;
out vec4 out_color;

void main() {
  // Half a texel from the cell's edge, so that its neighbours do not bleed in.
  vec2 inset = 0.5 / vec2(textureSize(u_texture, 0));
  vec2 uv = min(max(v_uv, v_cell / u_sheet.zw + inset), (v_cell + 1.0) / u_sheet.zw - inset);
  vec4 texel = texture(u_texture, uv);
  if (u_linear) {
    float cover = u_premultiplied ? max(texel.a, 1e-5) : 1.0;
    texel.rgb = to_linear(texel.rgb / cover) * cover;
  }
  out_color = texel * v_color;
}
