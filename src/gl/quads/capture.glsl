// The words of `kReadOutputs`, for transform feedback.
flat out uvec4 read0;
flat out uvec4 read1;
flat out uvec4 read2;
flat out uvec4 read3;

void main() {
  Sprite s = particle(uint(gl_VertexID));
  read0 = uvec4(floatBitsToUint(s.alive), s.id, floatBitsToUint(vec2(s.age, s.rotation)));
  read1 = floatBitsToUint(vec4(s.position, s.size.x));
  read2 = floatBitsToUint(vec4(s.velocity, s.size.y));
  read3 = floatBitsToUint(s.color);
  gl_Position = vec4(0.0);
}
