vec4 out_color;  // With straight alpha.

in vec2 virga_uv;
in vec4 virga_color;
out vec4 virga_out;

uniform vec4 virga_viewport;  // Its corner, and the reciprocal of its size.
uniform vec4 virga_overdraw;  // What every fragment adds, if w is 1.
uniform sampler2D virga_scene;
uniform vec2 virga_scene_texel;
uniform sampler2D virga_depth;
uniform vec2 virga_depth_units;  // x: 1 if there is a depth texture. y: effect units to the host's.

// Where this fragment is in the viewport, from 0 at the bottom left to 1.
vec2 screen_uv() { return (gl_FragCoord.xy - virga_viewport.xy) * virga_viewport.zw; }

vec2 virga_pixel(vec2 uv) {
  return virga_viewport.xy + clamp(uv * u_resolution, vec2(0.5), u_resolution - 0.5);
}

// What the target holds there, as it holds it.
vec4 virga_behind(vec2 uv) { return textureLod(virga_scene, virga_pixel(uv) * virga_scene_texel, 0.0); }

// All that was drawn before this layer. Its colour is premultiplied by its alpha.
vec4 scene(vec2 uv) {
  vec4 behind = virga_behind(uv);
  return kLinear ? vec4(to_srgb(behind.rgb), behind.a) : behind;
}

float virga_distance(float depth) {
  float z = 2.0 * depth - 1.0;
  return (z * u_projection[3][3] - u_projection[3][2]) /
         (z * u_projection[2][3] - u_projection[2][2]) * virga_depth_units.y;
}

// How far the host's scene lies behind this fragment, in effect units.
float scene_gap() {
  if (virga_depth_units.x == 0.0) return 1e20;
  ivec2 size = textureSize(virga_depth, 0);
  float depth = texelFetch(virga_depth, min(ivec2(gl_FragCoord.xy), size - 1), 0).r;
  return virga_distance(depth) - virga_distance(gl_FragCoord.z);
}

// A colour with straight alpha, as the target blends it.
vec4 for_target(vec4 color) {
  float alpha = clamp(color.a, 0.0, 1.0);
  return vec4((kLinear ? to_linear(color.rgb) : color.rgb) * alpha, alpha);
}
