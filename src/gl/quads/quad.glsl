uniform int virga_facing;  // 0: the camera. 1: along the axis. 2: perpendicular to it.
uniform vec4 virga_sheet;  // The quad's origin, and the flipbook's columns and rows.
uniform bool virga_smooth;
uniform bool virga_premultiplied;

out vec4 virga_at;  // The place in the quad, 0..1, and the margin around it in the same measure.
flat out vec4 virga_paint;  // Its colour, as the target blends it.
flat out vec3 virga_cell;   // The flipbook's column and row, and the intensity.
out vec3 virga_to_light;    // In the quad's own axes.
flat out vec4 virga_shift;  // A unit along each of those, in parts of the viewport.

uniform vec3 virga_sun;
uniform vec4 virga_lamp;  // Its place in the instance, and its range.

vec3 unit_or(vec3 v, vec3 fallback) {
  float square = dot(v, v);
  return square > 1e-24 ? v / sqrt(square) : fallback;
}

// Half a pixel along a quad's two unit axes. A quad is widened by that much, and its fragments are
// weighted by how much of it they cover, so that edges are smooth and specks do not flicker.
vec2 half_pixel(vec4 center, vec4 across, vec4 along) {
  // A material that moves the corners would move the margin too.
  if (kVertexShader || !virga_smooth || center.w <= 0.0) return vec2(0.0);
  vec2 x = (across.xy - center.xy * (across.w / center.w)) * u_resolution / center.w;
  vec2 y = (along.xy - center.xy * (along.w / center.w)) * u_resolution / center.w;
  vec2 sides = vec2(length(y), length(x));
  // Seen edge on, half a pixel would reach far into the scene.
  float least_area = 0.05 * dot(sides, sides) + 1e-30;
  return sides / max(abs(x.x * y.y - x.y * y.x), least_area);
}

// Corners run bottom left, bottom right, top left, top right.
void place_corner(Sprite s, int corner) {
  vec3 x = u_right;
  vec3 y = u_up;
  if (virga_facing == 1) {
    vec3 ray = u_eye.w != 0.0 ? s.position - u_eye.xyz : cross(u_up, u_right);
    y = unit_or(s.axis, u_up);
    x = unit_or(cross(ray, y), u_right);
  } else if (virga_facing == 2) {
    vec3 normal = unit_or(s.axis, vec3(0.0, 0.0, 1.0));
    vec3 other = abs(normal.z) < 0.9 ? vec3(0.0, 0.0, -1.0) : vec3(0.0, 1.0, 0.0);
    vec3 side = cross(s.up, normal);
    x = normalize(dot(side, side) > 1e-8 ? side : cross(other, normal));
    y = cross(normal, x);
  }
  float turns = s.rotation / 360.0;
  float angle = 6.2831853 * (turns - floor(turns + 0.5));
  vec3 right = x * cos(angle) + y * sin(angle);
  vec3 top = y * cos(angle) - x * sin(angle);
  vec4 across = u_to_clip * vec4(right, 0.0);
  vec4 along = u_to_clip * vec4(top, 0.0);
  vec4 center = u_to_clip * vec4(s.position, 1.0);

  vec2 margin = min(half_pixel(center, across, along) / max(s.size, 1e-20), 1e4);
  virga_at = vec4(vec2(corner & 1, corner >> 1) * (1.0 + 2.0 * margin) - margin, margin);
  vec2 offset = (virga_at.xy - virga_sheet.xy) * s.size;
  gl_Position = center + across * offset.x + along * offset.y;
  a_center = s.position;
  a_position = s.position + right * offset.x + top * offset.y;

  float row = floor((s.cell + 0.5) / virga_sheet.z);
  virga_cell = vec3(s.cell - row * virga_sheet.z, row, s.intensity);
  a_uv = (virga_cell.xy + vec2(virga_at.x, 1.0 - virga_at.y)) / virga_sheet.zw;
  a_color = vec4((uvec4(s.rgba) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
  vec3 light = (kLinear ? to_linear(a_color.rgb) : a_color.rgb) * s.intensity;
  virga_paint = vec4(light * (virga_premultiplied ? a_color.a : 1.0), a_color.a);

  vec3 to_light = virga_sun;
  if (kLamp) {
    vec3 lamp = (u_model * vec4(virga_lamp.xyz, 1.0)).xyz;
    to_light = (lamp - a_position) / (virga_lamp.w * length(u_model[0].xyz));
  }
  virga_to_light = to_light * mat3(right, top, cross(right, top));
  virga_shift = vec4(across.xy - center.xy * (across.w / center.w),
                     along.xy - center.xy * (along.w / center.w)) * (0.5 / center.w);
}
