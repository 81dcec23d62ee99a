// One GL instance is a particle. No depth is written, so its triangles come from far to near, in
// whichever of 26 orders suits the way to the eye. mesh_table.hpp has the layout.
uniform highp usampler2D virga_mesh;
uniform uvec4 virga_triangles;  // x: how many. y: whether there is first a pass for their backs.

vec3 a_normal;  // In the world, and of the side that is seen.

out vec2 virga_mesh_uv;
out vec3 virga_normal;  // In the camera's axes.
out vec3 virga_inside;  // For each edge, 0 on it and 1 at the far corner; always 1 unless it is an outline.

vec4 triangle_part(uint triangle, uint part) {
  return uintBitsToFloat(texel_at(virga_mesh, 8u * triangle + part));
}

uint far_to_near(uint rank, vec3 to_eye) {
  vec3 most = abs(to_eye);
  ivec3 way = ivec3(round(to_eye * (1.2071 / max(max(most.x, most.y), max(most.z, 1e-30)))));
  int order = 9 * way.x + 3 * way.y + way.z;
  uint count = virga_triangles.x;
  uint word = uint(max(abs(order) - 1, 0)) * count + (order < 0 ? count - 1u - rank : rank);
  return texel_at(virga_mesh, 8u * count + word / 4u)[word % 4u];
}

void place() {
  Sprite s = recorded(gl_InstanceID);
  virga_hidden = s.alive == 0.0 || max(s.size.x, s.size.y) <= 0.0;
  if (virga_hidden) return;
  mat3 axes = axes_of(s);
  vec3 scale = s.size.xyx;
  // As one over the scale, but for a factor, and so also good for a mesh that is pressed flat.
  vec3 unscale = max(s.size.yxy / max(s.size.x, s.size.y), 1e-6);
  // The view's own z points to the viewer even where it mirrors, unlike the cross of right and up.
  vec3 back = vec3(u_view[0].z, u_view[1].z, u_view[2].z);
  vec3 to_eye = u_eye.w != 0.0 ? u_eye.xyz - s.position : back;
  vec4 eye = vec4(to_eye * axes * unscale, u_eye.w * scale.x * unscale.x);

  uint drawn = uint(gl_VertexID) / 3u;
  uint corner = uint(gl_VertexID) % 3u;
  uint triangle = far_to_near(drawn % virga_triangles.x, eye.xyz);
  bool front = dot(triangle_part(triangle, 0u), eye) > 0.0;
  virga_hidden = front == (virga_triangles.y != 0u && drawn < virga_triangles.x);
  if (virga_hidden) return;

  vec4 position = triangle_part(triangle, 2u + 2u * corner);
  vec4 normal = triangle_part(triangle, 3u + 2u * corner);
  a_center = s.position;
  a_position = s.position + axes * (position.xyz * scale);
  a_normal = normalize(axes * (normal.xyz * unscale)) * (front ? 1.0 : -1.0);
  gl_Position = u_to_clip * vec4(a_position, 1.0);

  uvec4 neighbours = texel_at(virga_mesh, 8u * triangle + 1u);
  for (uint edge = 0u; edge < 3u; ++edge) {
    uint other = neighbours[edge];
    bool outline = other == triangle || (dot(triangle_part(other, 0u), eye) > 0.0) != front;
    outline = outline && (neighbours.w >> edge & 1u) == 0u;
    virga_inside[edge] = virga_smooth && outline && corner != (edge + 2u) % 3u ? 0.0 : 1.0;
  }

  mat3 camera = mat3(u_right, u_up, cross(u_right, u_up));
  virga_normal = a_normal * camera;
  set_paint(s.cell, vec2(position.w, normal.w), unpacked(s.rgba), s.intensity);
  set_surface(camera, u_to_clip * vec4(s.position, 1.0), u_to_clip * vec4(u_right, 0.0),
              u_to_clip * vec4(u_up, 0.0));
  virga_mesh_uv = vec2(position.w, normal.w);
  for (int i = 0; i < kOwn; ++i) virga_own[i] = recorded_own(gl_InstanceID, i);
  virga_index = kOwn > 0 ? uint(virga_own[2]) : 0u;
}
