// Covers one texel of a table with a triangle.
layout(location = 0) in uint address;
layout(location = 1) in uvec4 words;
uniform vec2 size;
flat out uvec4 given;

void main() {
  uint width = uint(size.x);
  vec2 corner = 0.2 + 0.9 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4((vec2(address % width, address / width) + corner) / size * 2.0 - 1.0, 0.0, 1.0);
  given = words;
}
