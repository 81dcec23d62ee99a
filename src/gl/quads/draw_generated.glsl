// x: candidates in all. y: quads in one GL instance. z: whether the last is drawn first.
uniform uvec4 virga_order;

void place() {
  uint drawn = uint(gl_InstanceID) * virga_order.y + uint(gl_VertexID >> 2);
  uint last = virga_order.x - 1u;
  Sprite s = particle(virga_order.z != 0u ? last - min(drawn, last) : min(drawn, last));
  place_corner(s, gl_VertexID & 3);
  virga_index = s.id & 0xffffffu;
  virga_hidden = s.alive == 0.0 || drawn > last;
}
