// The fields of `Sprites`, which the CPU has evaluated.
layout(location = 0) in float a_x;
layout(location = 1) in float a_y;
layout(location = 2) in float a_z;
layout(location = 3) in float a_width;
layout(location = 4) in float a_height;
layout(location = 5) in float a_rotation;
layout(location = 6) in uint a_rgba;
layout(location = 7) in float a_intensity;
layout(location = 8) in float a_cell;
layout(location = 9) in float a_axis_x;
layout(location = 10) in float a_axis_y;
layout(location = 11) in float a_axis_z;
layout(location = 12) in float a_up_x;
layout(location = 13) in float a_up_y;
layout(location = 14) in float a_up_z;

void main() {
  place_corner(Sprite(vec3(a_x, a_y, a_z), vec2(a_width, a_height), a_rotation, a_rgba, a_intensity,
                      a_cell, vec3(a_axis_x, a_axis_y, a_axis_z), vec3(a_up_x, a_up_y, a_up_z),
                      1.0, 0.0, 0u, vec3(0.0), vec4(0.0)),
               gl_VertexID);
}
