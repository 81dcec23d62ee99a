uniform vec4 virga_tint;
uniform mat3 virga_rays;
out vec3 virga_ray;

void place() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  a_position = vec3(2.0 * corner - 1.0, 0.0);
  virga_ray = virga_rays * vec3(a_position.xy, 1.0);
  a_center = vec3(0.0);
  a_uv = vec2(corner.x, 1.0 - corner.y);
  a_color = virga_tint;
  virga_index = uint(gl_VertexID);
  gl_Position = u_to_clip * vec4(a_position, 1.0);
}
