out vec4 virga_at;  // The place in the quad, 0..1, and the margin around it in the same measure.

// Corners run bottom left, bottom right, top left, top right.
void place_corner(Sprite s, int corner) {
  mat3 axes = axes_of(s);
  vec4 across = u_to_clip * vec4(axes[0], 0.0);
  vec4 along = u_to_clip * vec4(axes[1], 0.0);
  vec4 center = u_to_clip * vec4(s.position, 1.0);

  vec2 margin = min(half_pixel(center, across, along) / max(s.size, 1e-20), 1e4);
  virga_at = vec4(vec2(corner & 1, corner >> 1) * (1.0 + 2.0 * margin) - margin, margin);
  vec2 offset = (virga_at.xy - virga_sheet.xy) * s.size;
  gl_Position = center + across * offset.x + along * offset.y;
  a_center = s.position;
  a_position = s.position + axes[0] * offset.x + axes[1] * offset.y;
  set_paint(s.cell, vec2(virga_at.x, 1.0 - virga_at.y), unpacked(s.rgba), s.intensity);
  set_surface(axes, center, across, along);
}
