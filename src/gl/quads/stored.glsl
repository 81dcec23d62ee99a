// A stepped particle's state is two texels. A newborn has none, and ignores what it reads.
uniform highp usampler2D virga_state;

uvec4 stored(uint place, uint which) {
  uvec2 size = uvec2(textureSize(virga_state, 0));
  uint texel = min(2u * place + which, size.x * size.y - 1u);
  return texelFetch(virga_state, ivec2(texel % size.x, texel / size.x), 0);
}

