// Rectangles of the view, at the depth of the liquid's plane.
layout(location = 0) in vec2 virga_in_corner;  // From 0 to 1.

uniform vec3 virga_depths;  // The plane's depth is linear in these coordinates.
uniform vec4 virga_tint;

void place() {
  a_uv = virga_in_corner;
  a_position = a_center = vec3(2.0 * a_uv - 1.0, 0.0);
  a_color = virga_tint;
  virga_index = 0u;
  gl_Position = vec4(a_position.xy, dot(virga_depths, vec3(a_position.xy, 1.0)), 1.0);
}
