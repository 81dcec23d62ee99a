// The arrays of a `LiquidBatch`.
layout(location = 0) in vec2 a_position;
layout(location = 1) in vec4 a_color;

uniform vec4 u_plane;  // xy: multiplies a position. z: of the plane. w: a disc's diameter.
uniform vec4 u_tint;

void main() {
  uvec4 bytes = uvec4(a_color * u_tint * 255.0 + 0.5) << uvec4(0, 8, 16, 24);
  place_corner(Sprite(vec3(a_position * u_plane.xy, u_plane.z), u_plane.ww, 0.0,
                      bytes.r | bytes.g | bytes.b | bytes.a, 1.0, 0.0, vec3(0.0, 0.0, 1.0),
                      vec3(0.0, 1.0, 0.0), 1.0, 0.0, 0u, vec3(0.0), vec4(0.0)),
               gl_VertexID);
}
