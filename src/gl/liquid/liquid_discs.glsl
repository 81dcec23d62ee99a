// The arrays of a `LiquidBatch`.
layout(location = 0) in vec2 virga_in_position;
layout(location = 1) in vec4 virga_in_color;

uniform vec4 virga_plane;  // xy: multiplies a position. z: of the plane. w: a disc's diameter.
uniform vec4 virga_tint;

void place() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  a_center = vec3(virga_in_position * virga_plane.xy, virga_plane.z);
  a_position = a_center + vec3((corner - 0.5) * virga_plane.w, 0.0);
  a_uv = vec2(corner.x, 1.0 - corner.y);
  a_color = virga_in_color * virga_tint;
  virga_index = uint(gl_InstanceID);
  gl_Position = u_to_clip * vec4(a_position, 1.0);
}
