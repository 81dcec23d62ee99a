// x: the number of the candidate that is drawn first. y: the step to the next.
// z: candidates in all. w: quads in one GL instance.
uniform ivec4 u_order;

void main() {
  int quad = gl_InstanceID * u_order.w + (gl_VertexID >> 2);
  Sprite s = particle(uint(u_order.x + u_order.y * min(quad, u_order.z - 1)));
  place_corner(s, gl_VertexID & 3);
  if (s.alive == 0.0 || quad >= u_order.z) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
