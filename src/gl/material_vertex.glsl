vec3 a_position;  // Of this corner.
vec3 a_center;    // Of its particle or sprite.
vec2 a_uv;
vec4 a_color;

uint virga_index;  // Picks the element of the host's buffers.
bool virga_hidden = false;
uniform bool virga_idle;  // For a draw that only makes the driver compile.
out vec2 virga_uv;
out vec4 virga_color;
// Keeps a compiler from rounding differently than the CPU does.
invariant gl_Position;

uniform highp usampler2D virga_data;

float virga_number(uint address) {
  uint quad = address >> 2;
  uvec4 words = texelFetch(virga_data, ivec2(quad % kTableWidth, quad / kTableWidth), 0);
  uvec2 pair = (address & 2u) == 0u ? words.xy : words.zw;
  return uintBitsToFloat((address & 1u) == 0u ? pair.x : pair.y);
}

// `source` has the address of a buffer, its elements, and the numbers in each.
float virga_given(uvec4 source, uint component) {
  return virga_number(source.x + virga_index % source.y * source.z + component);
}
