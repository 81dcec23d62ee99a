uniform sampler2D u_lent;
uniform vec4 u_part;  // Its corner and its size, in texels.
uniform vec2 u_size;  // Of the whole.
uniform bool u_decoded;
uniform bool u_was_premultiplied;
uniform bool u_premultiplied;
uniform bool u_bled;
out vec4 copy;

// With straight alpha, unless it is premultiplied both before and after.
vec4 texel_at(vec2 offset) {
  vec2 place = u_part.xy + clamp(gl_FragCoord.xy + offset, vec2(0.5), u_part.zw - 0.5);
  vec4 texel = textureLod(u_lent, place / u_size, 0.0);
  if (u_decoded) texel.rgb = to_srgb(texel.rgb);
  if (u_was_premultiplied && !u_premultiplied) texel.rgb /= max(texel.a, 1e-9);
  return texel;
}

void main() {
  copy = texel_at(vec2(0.0));
  if (u_premultiplied && !u_was_premultiplied) copy.rgb *= copy.a;
  if (!u_bled || copy.a > 0.0) return;
  // A transparent texel takes the colour of the nearest that are not.
  vec4 sum = vec4(0.0);
  for (float reach = 1.0; reach < 64.0 && sum.a == 0.0; reach *= 2.0) {
    for (int i = 0; i < 9; ++i) {
      vec4 near = texel_at(vec2(i % 3 - 1, i / 3 - 1) * reach);
      sum += vec4(near.rgb, 1.0) * near.a;
    }
  }
  copy.rgb = sum.rgb / max(sum.a, 1e-9);
}
