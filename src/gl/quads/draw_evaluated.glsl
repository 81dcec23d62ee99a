// The fields of `Sprites`, which the CPU has evaluated.
layout(location = 0) in float virga_in_x;
layout(location = 1) in float virga_in_y;
layout(location = 2) in float virga_in_z;
layout(location = 3) in float virga_in_width;
layout(location = 4) in float virga_in_height;
layout(location = 5) in float virga_in_rotation;
layout(location = 6) in uint virga_in_rgba;
layout(location = 7) in float virga_in_intensity;
layout(location = 8) in float virga_in_cell;
layout(location = 9) in float virga_in_axis_x;
layout(location = 10) in float virga_in_axis_y;
layout(location = 11) in float virga_in_axis_z;
layout(location = 12) in float virga_in_up_x;
layout(location = 13) in float virga_in_up_y;
layout(location = 14) in float virga_in_up_z;

// For the fields after those: x is the address of the first sprite's, and y the step to the next.
uniform uvec4 virga_columns[kOwn + 1];

void place() {
  Sprite s;
  s.position = vec3(virga_in_x, virga_in_y, virga_in_z);
  s.size = vec2(virga_in_width, virga_in_height);
  s.rotation = virga_in_rotation;
  s.rgba = virga_in_rgba;
  s.intensity = virga_in_intensity;
  s.cell = virga_in_cell;
  s.axis = vec3(virga_in_axis_x, virga_in_axis_y, virga_in_axis_z);
  s.up = vec3(virga_in_up_x, virga_in_up_y, virga_in_up_z);
  place_corner(s, gl_VertexID);
  for (int i = 0; i < kOwn; ++i) {
    virga_own[i] = virga_number(virga_columns[i].x + virga_columns[i].y * uint(gl_InstanceID));
  }
  virga_index = kOwn > 0 ? uint(virga_own[2]) : uint(gl_VertexID);
}
