// What the corners of quads, ribbons and meshes share.
uniform int virga_facing;  // 0: the camera. 1: along the axis. 2: perpendicular to it.
uniform vec4 virga_sheet;  // The quad's origin, and the flipbook's columns and rows.
uniform bool virga_smooth;
uniform bool virga_premultiplied;

flat out vec2 virga_cell;  // The flipbook's column, with the fraction of a blended frame, and row.
out vec3 virga_to_light;   // In the surface's own axes.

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

// From the eye through a point. Of any length.
vec3 ray_to(vec3 point) { return u_eye.w != 0.0 ? point - u_eye.xyz : cross(u_up, u_right); }

// A sprite's right, top and front, of unit length.
mat3 axes_of(Sprite s) {
  vec3 x = u_right;
  vec3 y = u_up;
  if (virga_facing == 1) {
    y = unit_or(s.axis, u_up);
    x = unit_or(cross(ray_to(s.position), y), u_right);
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
  return mat3(right, top, cross(right, top));
}

vec4 unpacked(uint rgba) { return vec4((uvec4(rgba) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0; }

// `uv` is from the top left of the cell.
void set_paint(float cell, vec2 uv, vec4 color, float intensity) {
  float row = floor(((kBlendsFrames ? floor(cell) : cell) + 0.5) / virga_sheet.z);
  virga_cell = vec2(cell - row * virga_sheet.z, row);
  a_uv = ((kBlendsFrames ? floor(virga_cell) : virga_cell) + uv) / virga_sheet.zw;
  a_color = color;
  virga_intensity = intensity;
  vec3 light = (kLinear ? to_linear(color.rgb) : color.rgb) * intensity;
  virga_paint = vec4(light * (virga_premultiplied ? color.a : 1.0), color.a);
}

// For the corner at `a_position`. The others are in clip space: a point, and the first two axes.
void set_surface(mat3 axes, vec4 center, vec4 across, vec4 along) {
  vec3 to_light = virga_sun;
  if (kLamp) {
    vec3 lamp = (u_model * vec4(virga_lamp.xyz, 1.0)).xyz;
    to_light = (lamp - a_position) / (virga_lamp.w * length(u_model[0].xyz));
  }
  virga_to_light = to_light * axes;
  virga_shift = vec4(across.xy - center.xy * (across.w / center.w),
                     along.xy - center.xy * (along.w / center.w)) * (0.5 / center.w);
}
