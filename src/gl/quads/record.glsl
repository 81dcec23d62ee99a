// x: candidates in all. y: whether the last comes first.
uniform uvec4 virga_order;

// A texel of a record, as records.glsl reads it.
uvec4 record_of(Sprite s, int part) {
  if (part == 0) return floatBitsToUint(vec4(s.position, s.size.x));
  if (part == 1) {
    return uvec4(floatBitsToUint(vec2(s.size.y, s.rotation)), s.rgba, floatBitsToUint(s.intensity));
  }
  if (part == 2) return floatBitsToUint(vec4(s.cell, s.axis));
  if (part == 3) {
    return uvec4(kRibbon ? s.strand : floatBitsToUint(s.up.x), floatBitsToUint(vec3(s.up.yz, s.alive)));
  }
  vec4 own;
  for (int i = 0; i < 4; ++i) own[i] = virga_own[clamp(4 * part - 16 + i, 0, max(kOwn - 1, 0))];
  return floatBitsToUint(own);
}

Sprite ordered_particle() {
  uint index = uint(gl_VertexID);
  return particle(virga_order.y != 0u ? virga_order.x - 1u - index : index);
}

