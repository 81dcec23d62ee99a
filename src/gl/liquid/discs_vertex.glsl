// A quad for each particle. A texel holds its position, its colour and its `a_size`.
uniform highp usampler2D virga_particles;
uniform vec4 virga_plane;  // xy: multiplies a position. z: of the plane. w: a quad's side.
uniform vec4 virga_tint;
uniform vec2 virga_quads;  // x: the first particle of this draw. y: the least side, in pixels.
flat out float virga_faint;
float a_size;

void place() {
  virga_index = uint(virga_quads.x) + uint(gl_VertexID >> 2);
  uvec4 words = texelFetch(virga_particles, ivec2(virga_index % kTableWidth, virga_index / kTableWidth), 0);
  a_center = vec3(uintBitsToFloat(words.xy) * virga_plane.xy, virga_plane.z);
  a_color = vec4(uvec4(words.z) >> uvec4(0, 8, 16, 24) & 255u) / 255.0 * virga_tint;
  a_size = uintBitsToFloat(words.w);

  // A speck that could fall between pixels is drawn larger and fainter.
  vec4 center = u_to_clip * vec4(a_center, 1.0);
  float side = virga_plane.w * a_size;
  float pixels = 0.5 * side / center.w * max(length(u_to_clip[0].xy * u_resolution), length(u_to_clip[1].xy * u_resolution));
  float growth = pixels > 0.0 ? max(virga_quads.y / pixels, 1.0) : 1.0;
  // What is too faint for a byte is left to a few that stand for the rest.
  float faint = 1.0 / (growth * growth);
  virga_hidden = faint * 32.0 < float(virga_index * 0x9e3779b9u >> 16) / 65536.0;
  virga_faint = max(faint, 1.0 / 32.0);

  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1);
  vec3 arm = vec3((corner - 0.5) * side * growth, 0.0);
  a_position = a_center + arm;
  a_uv = vec2(corner.x, 1.0 - corner.y);
  gl_Position = center + u_to_clip * vec4(arm, 0.0);
}
