uniform float virga_origin;  // The part of the width that lies below the centre line.
uniform bool virga_smooth;
uniform bool virga_folds;  // Whether it adds light and can twist, and so would pile up in a fold.

in vec4 virga_across;
in vec4 virga_along;
in vec2 virga_pace;
in vec2 virga_tilt;

// From 0 at the bottom edge to 1. Dividing here, and not at the corners, keeps a taper's texture
// straight.
float part_across() {
  vec2 ways = virga_across.x < 0.0 ? vec2(virga_origin, -virga_across.y) : vec2(1.0 - virga_origin, virga_across.z);
  return clamp(virga_origin + virga_across.x * ways.x / max(ways.y, 1e-15), 0.0, 1.0);
}

vec2 own_uv() {
  // A texture that repeats would wrap across the ribbon too.
  float inset = kRepeats ? min(0.5 / float(textureSize(u_texture, 0).y), 0.5) : 0.0;
  return vec2(virga_along.x, clamp(1.0 - part_across(), inset, 1.0 - inset));
}

// The slivers in a tight turn have wild derivatives, which would speckle it with coarse mipmaps.
vec4 own_texel(vec2 uv, vec2 cells) {
  if (!virga_smooth) return texture(u_texture, uv);
  vec2 pixel = 2.0 * vec2(virga_along.w, virga_across.w) * virga_pace / cells;
  return textureGrad(u_texture, uv, vec2(pixel.x, 0.0), vec2(0.0, pixel.y));
}

float coverage() {
  vec2 margin = vec2(virga_across.w, virga_along.w);
  vec2 overlap = min(vec2(virga_across.x - virga_across.y, virga_along.y), margin) +
                 min(vec2(virga_across.z - virga_across.x, virga_along.z), margin);
  vec2 inside = clamp(overlap / max(2.0 * margin, 1e-20), 0.0, 1.0);
  float open = virga_folds ? smoothstep(0.0, 0.25, abs(virga_tilt.x) / max(virga_tilt.y, 1e-15)) : 1.0;
  return (margin.x > 0.0 ? inside.x : 1.0) * (margin.y > 0.0 ? inside.y : 1.0) * open;
}

vec2 bulge() { return vec2(0.0, 2.0 * part_across() - 1.0); }

vec3 own_normal(vec3 relief) { return relief; }
