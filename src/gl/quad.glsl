uniform mat4 u_to_clip;
uniform vec3 u_right;
uniform vec3 u_up;
uniform vec4 u_eye;    // w is 0 where all rays are parallel.
uniform int u_facing;  // 0: the camera. 1: along the axis. 2: perpendicular to it.
uniform vec4 u_sheet;  // The quad's origin, and the flipbook's columns and rows.
uniform vec2 u_viewport;  // In pixels; 0 for hard edges.

// Keeps a compiler from rounding differently than the CPU does.
invariant gl_Position;
out vec4 v_at;  // The place in the quad, 0..1, and the margin around it in the same measure.
flat out vec4 v_color;
flat out vec2 v_cell;

vec3 unit_or(vec3 v, vec3 fallback) {
  float square = dot(v, v);
  return square > 1e-24 ? v / sqrt(square) : fallback;
}

// Half a pixel along a quad's two unit axes. A quad is widened by that much, and its fragments are
// weighted by how much of it they cover, so that edges are smooth and specks do not flicker.
vec2 half_pixel(vec4 center, vec4 across, vec4 along) {
  if (u_viewport.x == 0.0 || center.w <= 0.0) return vec2(0.0);
  vec2 x = (across.xy - center.xy * (across.w / center.w)) * u_viewport / center.w;
  vec2 y = (along.xy - center.xy * (along.w / center.w)) * u_viewport / center.w;
  vec2 sides = vec2(length(y), length(x));
  // Seen edge on, half a pixel would reach far into the scene.
  float least_area = 0.05 * dot(sides, sides) + 1e-30;
  return sides / max(abs(x.x * y.y - x.y * y.x), least_area);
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
  float turns = s.rotation / 360.0;
  float angle = 6.2831853 * (turns - floor(turns + 0.5));
  vec4 across = u_to_clip * vec4(x * cos(angle) + y * sin(angle), 0.0);
  vec4 along = u_to_clip * vec4(y * cos(angle) - x * sin(angle), 0.0);
  vec4 center = u_to_clip * vec4(s.position, 1.0);

  vec2 margin = min(half_pixel(center, across, along) / max(s.size, 1e-20), 1e4);
  v_at = vec4(vec2(corner & 1, corner >> 1) * (1.0 + 2.0 * margin) - margin, margin);
  vec2 offset = (v_at.xy - u_sheet.xy) * s.size;
  gl_Position = center + across * offset.x + along * offset.y;

  float row = floor((s.cell + 0.5) / u_sheet.z);
  v_cell = vec2(s.cell - row * u_sheet.z, row);
  vec4 color = vec4((uvec4(s.rgba) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
  if (kLinear) color.rgb = to_linear(color.rgb);
  v_color = vec4(color.rgb * s.intensity * (u_premultiplied ? color.a : 1.0), color.a);
}
