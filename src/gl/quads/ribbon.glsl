// One GL instance is the strip from a point to the next. `Geometry::Ribbons` has the formulas. All
// that shapes a strip's end comes from the points about that end, so two strips meet exactly.
uniform vec2 virga_ribbon;  // Its subdivisions, and whether its texture is stretched.

out vec4 virga_across;  // From the centre line: this place, the two edges, and half a pixel.
out vec4 virga_along;   // The texture's u, the lengths to the two ends, and half a pixel.
out vec2 virga_pace;    // How fast the texture passes along it and across it, by length.
out vec2 virga_tilt;    // Its normal's part along the line of sight, and that normal's length.

// Below this sine of the angle to the line of sight, a ribbon has no side to speak of, and narrows.
const float kEndOn = 0.2;

float gap_between(Sprite a, Sprite b) { return gap(a, b, virga_facing == 1); }

// Nearer than this, the way from one to the other is all rounding.
bool apart(Sprite a, Sprite b) {
  vec3 most = max(abs(a.position), abs(b.position));
  return gap_between(a, b) > 1e-6 * (most.x + most.y + most.z + a.size.x + b.size.x) + 1e-15;
}

// The nearest point that is apart from `s`; or else `s`.
Sprite beyond(Sprite s, int index, int way) {
  for (int next = beside(index, way); next != index; next = beside(index, way)) {
    index = next;
    Sprite other = recorded(index);
    if (apart(s, other)) return other;
  }
  return s;
}

// The centre line and the unit axis at a point, as columns, and their rates of change by length.
struct Knot {
  mat2x3 value;
  mat2x3 slope;
  vec3 bend;  // Towards the centre of the turn, and as long as its curvature.
};

mat2x3 value_of(Sprite s) { return mat2x3(s.position, unit_or(s.axis, u_up)); }

// A very short step counts for very little, so a point may come as near to another as it likes.
Knot knot_at(Sprite before, Sprite s, Sprite after) {
  float a = gap_between(before, s);
  float b = gap_between(s, after);
  float over = 1.0 / max(a + b, 1e-15);
  vec3 turn = (after.position - s.position) * (a * over) - (s.position - before.position) * (b * over);
  mat2x3 slope = (value_of(after) - value_of(before)) * over;
  // At a corner, the curve does its turning close to the point: up to three times as tightly.
  float tightness = 1.0 + 2.0 * clamp(3.0 - 3.0 * dot(slope[0], slope[0]), 0.0, 1.0);
  return Knot(value_of(s), slope, turn * (8.0 * tightness * over) * over);
}

// An end carries on the curve of the knot next to it, unless it is too near for that to be known.
Knot end_knot(Knot end, Knot inner, mat2x3 rise, float span, float next_span) {
  end.slope = inner.slope + (rise - inner.slope * span) * (2.0 / max(span, next_span));
  end.bend = inner.bend;
  return end;
}

// The direction that is at right angles to the ribbon's width, other than its tangent.
vec3 depth_at(mat2x3 value) { return virga_facing == 0 ? unit_or(ray_to(value[0]), u_up) : -value[1]; }

// Cuts a rib short where it would cross the one at a knot, into the strip beyond.
float mitred(float reach, vec3 center, vec3 side, Knot knot, float inwards) {
  vec3 depth = depth_at(knot.value);
  vec3 normal = (knot.slope[0] - depth * dot(knot.slope[0], depth)) * inwards;
  float room = dot(center - knot.value[0], normal);
  return room > 0.0 ? reach / max(reach * -dot(side, normal) / room, 1.0) : reach;
}

void place() {
  int first = gl_InstanceID;
  Sprite a = recorded(first);
  int second = a.alive != 0.0 ? beside(first, 1) : first;
  Sprite b = recorded(second);
  virga_hidden = !apart(a, b);
  if (virga_hidden) return;

  Sprite before = beyond(a, first, -1);
  Sprite after = beyond(b, second, 1);
  bool opens = !apart(before, a);
  bool closes = !apart(b, after);
  float span = gap_between(a, b);
  Knot p = knot_at(before, a, b);
  Knot q = knot_at(a, b, after);
  mat2x3 rise = q.value - p.value;
  if (opens) p = end_knot(p, q, rise, span, gap_between(b, after));
  if (closes) q = end_knot(q, p, rise, span, gap_between(before, a));

  int rib = gl_VertexID >> 1;
  bool last = float(rib) == virga_ribbon.x;
  float t = last ? 1.0 : float(rib) / virga_ribbon.x;
  float s = 1.0 - t;
  mat2x3 value = p.value + rise * (t * t * (3.0 - 2.0 * t)) + (p.slope * s - q.slope * t) * (span * s * t);
  if (last) value = q.value;
  mat2x3 slope = rise * (6.0 * s * t / span) + p.slope * (s * (1.0 - 3.0 * t)) + q.slope * (t * (3.0 * t - 2.0));
  vec3 tangent = slope[0];

  vec3 side = value[1];
  vec2 edges = vec2(-virga_sheet.y, 1.0 - virga_sheet.y) * (a.size.x * s + b.size.x * t);
  vec3 ray = unit_or(ray_to(value[0]), u_up);
  if (virga_facing != 1) {
    side = cross(tangent, depth_at(value));
    float square = dot(side, side);
    edges *= min(sqrt(square) / kEndOn, 1.0);
    // The inner edge would run backwards, and lie over itself, beyond the centre of the turn.
    side = unit_or(side, u_up);
    edges /= max(edges * (1.25 * dot(p.bend * s + q.bend * t, side) / max(square, 1e-6)), 1.0);
  }
  side = unit_or(side, u_up);
  vec3 forward = unit_or(tangent - side * dot(tangent, side), unit_or(cross(side, ray), u_right));

  vec4 center = u_to_clip * vec4(value[0], 1.0);
  vec4 across = u_to_clip * vec4(side, 0.0);
  vec4 along = u_to_clip * vec4(forward, 0.0);
  vec2 margin = half_pixel(center, along, across);
  bool top = (gl_VertexID & 1) != 0;
  vec2 offset = vec2(0.0, top ? edges.y + margin.y : edges.x - margin.y);
  if (virga_facing != 1 && rib > 0 && !last) {
    if (!opens) offset.y = mitred(offset.y, value[0], side, p, 1.0);
    if (!closes) offset.y = mitred(offset.y, value[0], side, q, -1.0);
  }
  if (opens && rib == 0) offset.x = -margin.x;
  if (closes && last) offset.x = margin.x;
  gl_Position = center + along * offset.x + across * offset.y;
  a_center = value[0];
  a_position = a_center + forward * offset.x + side * offset.y;

  vec2 ends = uintBitsToFloat(texel_at(virga_links, uint(first)).zw) * s +
              uintBitsToFloat(texel_at(virga_links, uint(second)).zw) * t;
  float u = virga_ribbon.y != 0.0 ? ends.y / max(ends.x + ends.y, 1e-15) : a.up.y * s + b.up.y * t;
  virga_pace = vec2(virga_ribbon.y != 0.0 ? 1.0 : abs(b.up.y - a.up.y), 1.0) /
               max(vec2(virga_ribbon.y != 0.0 ? ends.x + ends.y : span, edges.y - edges.x), 1e-9);
  vec3 normal = cross(tangent + slope[1] * offset.y, side);
  virga_tilt = vec2(dot(normal, unit_or(ray_to(a_position), u_up)), length(normal));
  virga_across = vec4(offset.y, edges, margin.y);
  virga_along = vec4(u, ends + vec2(offset.x, -offset.x), margin.x);
  set_paint(a.cell, vec2(u, top ? 0.0 : 1.0), mix(unpacked(a.rgba), unpacked(b.rgba), t),
            mix(a.intensity, b.intensity, t));
  // The texture's right is towards the tail. Whichever face is seen is the front.
  vec3 front = cross(forward, side);
  set_surface(mat3(-forward, side, dot(front, ray) > 0.0 ? -front : front), center, -along, across);
  for (int i = 0; i < kOwn; ++i) {
    virga_own[i] = mix(recorded_own(first, i), recorded_own(second, i), i == 2 ? 0.0 : t);
  }
  virga_index = kOwn > 0 ? uint(virga_own[2]) : 0u;
}
