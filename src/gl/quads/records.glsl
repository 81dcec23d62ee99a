// Particles as records in a texture: the fields of `Sprites` up to `UpZ`, whether it is alive, and
// then its material's numbers.
uniform highp usampler2D virga_records;
uniform uvec4 virga_recorded;  // x: how many. y: the texels of each.

uvec4 texel_at(highp usampler2D table, uint address) {
  return texelFetch(table, ivec2(address % kTableWidth, address / kTableWidth), 0);
}

uvec4 record_part(int index, int part) {
  return texel_at(virga_records, uint(index) * virga_recorded.y + uint(part));
}

Sprite recorded(int index) {
  vec4 first = uintBitsToFloat(record_part(index, 0));
  uvec4 second = record_part(index, 1);
  vec4 third = uintBitsToFloat(record_part(index, 2));
  uvec4 fourth = record_part(index, 3);
  Sprite s;
  s.position = first.xyz;
  s.size = vec2(first.w, uintBitsToFloat(second.x));
  s.rotation = uintBitsToFloat(second.y);
  s.rgba = second.z;
  s.intensity = uintBitsToFloat(second.w);
  s.cell = third.x;
  s.axis = third.yzw;
  s.up = uintBitsToFloat(fourth.xyz);
  s.strand = fourth.x;
  s.alive = uintBitsToFloat(fourth.w);
  return s;
}

float recorded_own(int index, int number) {
  return uintBitsToFloat(record_part(index, 4 + number / 4)[number % 4]);
}

