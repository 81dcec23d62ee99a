// What a material of the `lit` style is given, besides the particles' colour in `v_color`. Lengths
// are in cells, of one spacing unless that is only a pixel or two. Directions have y up.
float v_height;     // 0 at the outline, and 1 from about a cell within it. Walls are no outline.
vec2 v_slope;       // The x and y of the normal of that rounded edge.
float v_body;       // Like the height but over many cells: 0.5 at a straight outline, and less in spray.
vec2 v_bulge;       // Its slope, outwards.
float v_thickness;  // 0 in a drop, and towards 1 at `depth` under the surface.
float v_foam;       // In water. In other looks it is noise that moves with the liquid.
vec2 v_flow;        // The velocity in m/s, over 1 plus the speed.
vec2 v_place;       // In metres. It wraps every 64.
float v_pixel;      // A pixel's side.
float v_cell;       // A cell's side, in metres.
float v_glow;       // Round lava: 0.5 at a straight outline, and 0 a few cells out.
vec4 out_glow;      // Drawn beyond the outline, with straight alpha.

const int kWater = 0, kOil = 1, kSlime = 2, kPaint = 3, kMetal = 4, kLava = 5, kSand = 6, kIce = 7, kStone = 8;

in vec2 virga_cell;
uniform sampler2D virga_shape;   // Fine. How far within the outline; the height; the slope.
uniform sampler2D virga_specks;  // Fine. The way to the nearest; its lot; its strength.
uniform sampler2D virga_colors;
uniform sampler2D virga_body;    // The body; the bulge; the glow, or the haze of fine spray.
uniform sampler2D virga_flow;    // The thickness; the foam; the flow.
uniform sampler2D virga_ripples;
uniform mat4 virga_sheet;
uniform vec4 virga_places;  // Times xy plus zw takes cells to metres.
uniform vec4 virga_images;  // xy: a cell's size in the images. z: the look. w: the sign of y.
uniform vec4 virga_tint;
uniform float virga_dot;    // The radius of a drop that is too small for an outline, or 0.
float virga_cover;

// Whether this is that look. A program serves only a few, and the code for the rest is left out.
bool looks_like(int look) {
  return look >= kFirstLook && look <= kLastLook && (kFirstLook == kLastLook || look == int(virga_images.z));
}

vec2 virga_signed(vec2 bytes) { return (bytes * (255.0 / 127.0) - 128.0 / 127.0) * vec2(1.0, virga_images.w); }

// The `screen_uv` of a place in the liquid, so many cells from this one.
vec2 shifted_uv(vec2 cells) {
  vec4 clip = virga_sheet * vec4(virga_cell + cells * vec2(1.0, virga_images.w), 0.0, 1.0);
  return 0.5 + 0.5 * clip.xy / clip.w;
}

// Repeats every 1. Red is a net of light, green and blue are smooth noise, and alpha is froth.
vec4 ripples(vec2 uv) { return textureLod(virga_ripples, uv, 0.0); }

vec4 virga_speck(vec2 texel) {
  vec4 bytes = texelFetch(virga_specks, ivec2(texel), 0);
  vec2 way = virga_signed(bytes.xy) * 8.0 + (0.5 * texel + 0.25 - virga_cell) * vec2(1.0, virga_images.w);
  return bytes.a > 0.0 ? vec4(-way, bytes.ba) : vec4(99.0, 0.0, 0.0, 0.0);
}

// The nearest of the bubbles, grains or plates that ride on the particles: the way from it to here,
// a number of 0..1 that it keeps, and its strength, which is 0 if there is none.
vec4 speck() { return kPlain ? vec4(99.0, 0.0, 0.0, 0.0) : virga_speck(floor(2.0 * virga_cell)); }

// The same, but exact where two meet. `seam` is how far off that is, up to a quarter of a cell.
vec4 speck(out float seam) {
  float apart_by = looks_like(kSand) ? 1.0 : 2.0;
  vec2 first = floor(2.0 * virga_cell - 0.5 * apart_by);
  vec4 a = virga_speck(first), b = virga_speck(first + vec2(apart_by, 0.0));
  vec4 c = virga_speck(first + vec2(0.0, apart_by)), d = virga_speck(first + apart_by);
  vec4 squares = vec4(dot(a.xy, a.xy), dot(b.xy, b.xy), dot(c.xy, c.xy), dot(d.xy, d.xy));
  float least = min(min(squares.x, squares.y), min(squares.z, squares.w));
  vec4 own = least == squares.x ? a : least == squares.y ? b : least == squares.z ? c : d;
  vec4 apart = vec4(distance(a.xy, own.xy), distance(b.xy, own.xy), distance(c.xy, own.xy), distance(d.xy, own.xy));
  vec4 seams = mix((squares - least) / (2.0 * apart + 1e-6), vec4(0.25), step(apart, vec4(0.2)));
  seam = min(min(min(seams.x, seams.y), min(seams.z, seams.w)), 0.25);
  return own;
}

// A quadratic B-spline, from four bilinear samples.
vec4 virga_smooth_shape() {
  vec2 texel = floor(2.0 * virga_cell), f = 2.0 * virga_cell - texel;
  vec2 share = 0.25 + 0.5 * f;
  vec2 low = (texel + 0.5 - 0.5 * (1.0 - f) * (1.0 - f) / (1.0 - share)) * 0.5 * virga_images.xy;
  vec2 high = (texel + 0.5 + 0.5 * f * f / share) * 0.5 * virga_images.xy;
  return mix(mix(textureLod(virga_shape, low, 0.0), textureLod(virga_shape, vec2(high.x, low.y), 0.0), share.x),
             mix(textureLod(virga_shape, vec2(low.x, high.y), 0.0), textureLod(virga_shape, high, 0.0), share.x), share.y);
}

void begin() {
  vec2 uv = virga_cell * virga_images.xy;
  v_color = textureLod(virga_colors, uv, 0.0) * vec4(virga_tint.rgb, 1.0);
  vec4 flow = textureLod(virga_flow, uv, 0.0);
  v_thickness = flow.r;
  v_flow = virga_signed(flow.ba);
  v_place = virga_cell * virga_places.xy + virga_places.zw;
  v_cell = virga_places.x;
  v_pixel = sqrt(0.5 * (dot(dFdx(virga_cell), dFdx(virga_cell)) + dot(dFdy(virga_cell), dFdy(virga_cell))));
  out_glow = vec4(0.0);
  v_height = v_body = virga_cover = 1.0;
  v_slope = v_bulge = vec2(0.0);
  v_foam = v_glow = 0.0;
  if (kPlain) return;
  vec4 shape = virga_smooth_shape(), body = textureLod(virga_body, uv, 0.0);
  v_glow = looks_like(kLava) ? body.a : 0.0;
  virga_cover = max(clamp((2.0 * shape.r - 1.0) / min(1.1 * v_pixel, 0.8) + 0.5, 0.0, 1.0), body.a - v_glow);
  v_glow = max(v_glow - 0.03, 0.0);
  v_height = max(shape.g - 0.25, 0.0) / 0.75;
  v_slope = virga_signed(shape.ba) * 1.25;
  v_body = body.r;
  v_bulge = virga_signed(body.gb);
  v_foam = flow.g;
  float radius = max(virga_dot, 0.6 * v_pixel), faint = virga_dot * virga_dot / (radius * radius);
  float drop = clamp((radius - length(speck().xy)) / v_pixel + 0.5, 0.0, 1.0) * faint * step(v_body, 0.3);
  if (drop > virga_cover) v_height = 0.5;
  virga_cover = max(virga_cover, drop);
}

vec4 finish(vec4 color) {
  vec4 own = for_target(color) * virga_cover;
  return (own + for_target(out_glow) * (1.0 - virga_cover)) * virga_tint.a;
}
