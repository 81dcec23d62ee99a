uniform mat4 u_to_clip;
uniform vec3 u_right;
uniform vec3 u_up;
uniform vec4 u_eye;    // w is 0 where all rays are parallel.
uniform int u_facing;  // 0: the camera. 1: along the axis. 2: perpendicular to it.
uniform vec4 u_sheet;  // The quad's origin, and the flipbook's columns and rows.

out vec2 v_uv;
flat out vec4 v_color;
flat out vec2 v_cell;

vec3 unit_or(vec3 v, vec3 fallback) {
  float square = dot(v, v);
  return square > 1e-24 ? v / sqrt(square) : fallback;
}

// Corners run bottom left, bottom right, top left, top right.
void place_corner(Sprite s, int corner) {
  vec3 x = u_right;
  vec3 y = u_up;
  if (u_facing == 1) {
    vec3 ray = u_eye.w != 0.0 ? s.position - u_eye.xyz : cross(u_up, u_right);
    y = unit_or(s.axis, u_up);
    x = unit_or(cross(ray, y), u_right);
  } else if (u_facing == 2) {
    vec3 normal = unit_or(s.axis, vec3(0.0, 0.0, 1.0));
    vec3 other = abs(normal.z) < 0.9 ? vec3(0.0, 0.0, -1.0) : vec3(0.0, 1.0, 0.0);
    vec3 side = cross(s.up, normal);
    x = normalize(dot(side, side) > 1e-8 ? side : cross(other, normal));
    y = cross(normal, x);
  }
  vec2 at = vec2(corner & 1, corner >> 1);
  vec2 offset = (at - u_sheet.xy) * s.size;
  float turns = s.rotation / 360.0;
  float angle = 6.2831853 * (turns - floor(turns + 0.5));
  offset = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * offset;
  gl_Position = u_to_clip * vec4(s.position + x * offset.x + y * offset.y, 1.0);

  float row = floor((s.cell + 0.5) / u_sheet.z);
  v_cell = vec2(s.cell - row * u_sheet.z, row);
  v_uv = (v_cell + vec2(at.x, 1.0 - at.y)) / u_sheet.zw;
  vec4 color = vec4((uvec4(s.rgba) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
  if (u_linear) color.rgb = to_linear(color.rgb);
  v_color = vec4(color.rgb * s.intensity * (u_premultiplied ? color.a : 1.0), color.a);
}
