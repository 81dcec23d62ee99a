// Rectangles of a sheet.
layout(location = 0) in vec2 virga_in_corner;  // In cells, from the corner of its images.

uniform mat4 virga_sheet;  // From those to clip space,
uniform vec4 virga_cells;  // and, times xy plus zw, to effect units.
uniform float virga_z;
out vec2 virga_cell;

void place() {
  virga_cell = virga_in_corner;
  a_position = a_center = vec3(virga_cell * virga_cells.xy + virga_cells.zw, virga_z);
  a_uv = a_position.xy;
  a_color = vec4(1.0);
  virga_index = 0u;
  gl_Position = virga_sheet * vec4(virga_cell, 0.0, 1.0);
}
