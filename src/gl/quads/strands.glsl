// How the points of a ribbon lie to each other.

// From one point to another. A blade moves even while it only turns about its middle.
float gap(Sprite a, Sprite b, bool along_axis) {
  vec3 move = b.position - a.position;
  float square = dot(move, move);
  if (along_axis) {
    vec3 turn = b.axis * inversesqrt(max(dot(b.axis, b.axis), 1e-24)) -
                a.axis * inversesqrt(max(dot(a.axis, a.axis), 1e-24));
    turn *= 0.25 * (a.size.x + b.size.x);
    square += dot(turn, turn);
  }
  return sqrt(square);
}

// The nearest live point of the same strand, before (-1) or after (1); or else `index` itself.
int beside(int index, int way) {
  uint strand = record_part(index, 3).x;
  for (int other = index + way; other >= 0 && other < int(virga_recorded.x); other += way) {
    uvec4 part = record_part(other, 3);
    if (part.x != strand) break;
    if (uintBitsToFloat(part.w) != 0.0) return other;
  }
  return index;
}

// For each point: two others, before and after it, and how far along the ribbon each is. When they
// are finished, those are its two ends.
uniform highp usampler2D virga_links;

