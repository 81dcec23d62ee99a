// Paints a quad, a ribbon or a mesh. Each of those has defined, for the present fragment:
//   own_uv()              its place in the texture or the cell, from the top left;
//   own_texel(uv, cells)  the texture, filtered as suits it;
//   coverage()            how much of the pixel it covers;
//   bulge()               how far it is from the middle, -1..1, for `roundness`;
//   own_normal(relief)    its normal in the surface's own axes, given that of the texture.
uniform vec4 virga_sheet;
uniform float virga_frames;
uniform bool virga_premultiplied;
uniform float virga_softness;
uniform float virga_distortion;
uniform vec4 virga_light;
uniform vec4 virga_ambient;
uniform float virga_roundness;
uniform sampler2D virga_normals;

flat in vec2 virga_cell;
in vec3 virga_to_light;

vec2 virga_shown;  // The cell that is being painted.

// Half a texel from a flipbook cell's edge, so that its neighbours do not bleed in.
vec2 in_cell(vec2 uv) {
  if (virga_sheet.z * virga_sheet.w == 1.0) return uv;
  vec2 inset = min(0.5 * virga_sheet.zw / vec2(textureSize(u_texture, 0)), 0.5);
  return (virga_shown + clamp(uv, inset, 1.0 - inset)) / virga_sheet.zw;
}

// The texture's own wrapping cannot repeat a cell.
vec2 cell_uv() {
  vec2 uv = own_uv();
  return kRepeats && virga_sheet.z * virga_sheet.w > 1.0 ? fract(uv) : uv;
}

vec2 virga_first_uv;

void begin() {
  virga_shown = kBlendsFrames ? floor(virga_cell) : virga_cell;
  if (!kVertexShader) {
    v_uv = in_cell(kRepeats ? cell_uv() : clamp(cell_uv(), 0.0, 1.0));
  } else if (virga_sheet.z * virga_sheet.w > 1.0) {
    v_uv = in_cell(v_uv * virga_sheet.zw - virga_shown);
  }
  virga_first_uv = v_uv;
}

// Without a material the texels are premultiplied already, which filters better.
vec4 plain_color() {
  vec4 texel = own_texel(in_cell(cell_uv()), virga_sheet.zw);
  if (kLinear) {
    float cover = virga_premultiplied ? max(texel.a, 1e-5) : 1.0;
    texel.rgb = to_linear(texel.rgb / cover) * cover;
  }
  return texel * virga_paint;
}

vec4 material_color(vec4 color) {
  float alpha = clamp(color.a, 0.0, 1.0);
  vec3 light = (kLinear ? to_linear(color.rgb) : color.rgb) * virga_intensity;
  return vec4(light * (virga_premultiplied ? alpha : 1.0), alpha);
}

// In the surface's own axes. With no map, the texture's alpha is taken for a height.
vec3 relief() {
  if (!kLit && !kDistorts) return vec3(0.0, 0.0, 1.0);
  vec2 uv = cell_uv();
  if (kNormalMap) return texture(virga_normals, in_cell(uv)).xyz * (255.0 / 127.0) - 128.0 / 127.0;
  const vec2 kStep = vec2(1.0 / 32.0, 0.0);
  vec2 fall = vec2(texture(u_texture, in_cell(uv - kStep)).a - texture(u_texture, in_cell(uv + kStep)).a,
                   texture(u_texture, in_cell(uv + kStep.yx)).a - texture(u_texture, in_cell(uv - kStep.yx)).a);
  return normalize(vec3(fall * 5.0, 1.0));
}

// Paints the next cell too, which runs a material a second time, and mixes that in.
void blend_frames(inout vec4 color, inout vec3 slopes) {
  float next = virga_shown.y * virga_sheet.z + virga_shown.x + 1.0;
  if (next >= virga_frames) next = 0.0;
  float row = floor((next + 0.5) / virga_sheet.z);
  vec2 first = virga_shown;
  virga_shown = vec2(next - row * virga_sheet.z, row);
  v_uv = virga_first_uv + (virga_shown - first) / virga_sheet.zw;
  v_color = virga_color;
  out_color = vec4(0.0);
  virga_run_material();
  vec4 other = kMaterial ? material_color(out_color) : plain_color();

  float weight = fract(virga_cell.x);
  float alpha = mix(color.a, other.a, weight);
  float share = virga_premultiplied || alpha <= 0.0 ? weight : other.a * weight / alpha;
  color = vec4(mix(color.rgb, other.rgb, share), alpha);
  slopes = mix(slopes, relief(), weight);
}

vec3 lighting(vec3 normal) {
  vec2 lean = bulge() * virga_roundness;
  float rise = sqrt(max(1.0 - dot(lean, lean), 0.0));
  normal = normalize(vec3(normal.xy + lean, normal.z * rise + 1e-6));
  // Light wraps round a puff, so only the side that faces straight away is dark.
  float square = max(dot(virga_to_light, virga_to_light), 1e-12);
  float facing = 0.5 + 0.5 * dot(normal, virga_to_light) * inversesqrt(square);
  vec3 light = virga_ambient.rgb + virga_light.rgb * facing * facing / (kLamp ? 1.0 + square : 1.0);
  return kLinear ? to_linear(light) : light;
}

vec4 finish(vec4 color) {
  color = kMaterial ? material_color(color) : plain_color();
  vec3 slopes = relief();
  if (kBlendsFrames) blend_frames(color, slopes);
  color *= coverage();
  if (kSoft) {
    float fade = smoothstep(0.0, max(virga_softness, 1e-9), scene_gap());
    color *= virga_premultiplied ? vec4(fade) : vec4(1.0, 1.0, 1.0, fade);
  }
  if (kLit) color.rgb *= lighting(own_normal(slopes));
  if (kDistorts) {
    // The shift fades with the alpha. Covering sooner than that keeps the picture from doubling.
    vec2 shift = mat2(virga_shift) * own_normal(slopes).xy * (virga_distortion * color.a);
    vec3 behind = virga_behind(screen_uv() - shift).rgb;
    color = vec4(behind * (color.rgb + 1.0 - color.a), 1.0) * min(4.0 * color.a, 1.0);
  }
  return color;
}
