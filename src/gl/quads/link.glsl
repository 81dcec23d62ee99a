// One pass of finding the links, by transform feedback. The first links neighbours, and each of the
// others makes a link `kHops` times as long.
uniform uvec4 virga_pass;  // x: whether it is the first. y: whether the width lies along the axis.
flat out uvec4 link;

void main() {
  int index = gl_VertexID;
  ivec2 ends = ivec2(index);
  vec2 lengths = vec2(0.0);
  Sprite s = recorded(index);
  for (int side = 0; side < 2 && s.alive != 0.0; ++side) {
    if (virga_pass.x != 0u) {
      ends[side] = beside(index, 2 * side - 1);
      lengths[side] = gap(s, recorded(ends[side]), virga_pass.y != 0u);
      continue;
    }
    for (int hop = 0; hop < kHops; ++hop) {
      uvec4 next = texel_at(virga_links, uint(ends[side]));
      if (int(next[side]) == ends[side]) break;
      ends[side] = int(next[side]);
      lengths[side] += uintBitsToFloat(next[side + 2]);
    }
  }
  link = uvec4(uvec2(ends), floatBitsToUint(lengths));
  gl_Position = vec4(0.0);
}
