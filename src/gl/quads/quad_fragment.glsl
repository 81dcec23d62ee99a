uniform vec4 virga_sheet;
uniform bool virga_premultiplied;
uniform float virga_softness;
uniform float virga_distortion;
uniform vec4 virga_light;
uniform vec4 virga_ambient;
uniform float virga_roundness;
uniform sampler2D virga_normals;

in vec4 virga_at;
flat in vec4 virga_paint;
flat in vec3 virga_cell;
in vec3 virga_to_light;
flat in vec4 virga_shift;

// Half a texel from a flipbook cell's edge, so that its neighbours do not bleed in.
vec2 in_cell(vec2 uv) {
  if (virga_sheet.z * virga_sheet.w == 1.0) return uv;
  vec2 inset = min(0.5 * virga_sheet.zw / vec2(textureSize(u_texture, 0)), 0.5);
  return (virga_cell.xy + clamp(uv, inset, 1.0 - inset)) / virga_sheet.zw;
}

vec2 quad_uv() { return vec2(virga_at.x, 1.0 - virga_at.y); }

void begin() {
  if (!kVertexShader) v_uv = clamp(v_uv, 0.0, 1.0);
  if (virga_sheet.z * virga_sheet.w > 1.0) v_uv = in_cell(v_uv * virga_sheet.zw - virga_cell.xy);
}

// Without a material the texels are premultiplied already, which filters better.
vec4 plain_color() {
  vec4 texel = texture(u_texture, in_cell(quad_uv()));
  if (kLinear) {
    float cover = virga_premultiplied ? max(texel.a, 1e-5) : 1.0;
    texel.rgb = to_linear(texel.rgb / cover) * cover;
  }
  return texel * virga_paint;
}

vec4 material_color(vec4 color) {
  float alpha = clamp(color.a, 0.0, 1.0);
  vec3 light = (kLinear ? to_linear(color.rgb) : color.rgb) * virga_cell.z;
  return vec4(light * (virga_premultiplied ? alpha : 1.0), alpha);
}

// In the quad's own axes. With no map, the texture's alpha is taken for a height.
vec3 relief() {
  vec2 uv = quad_uv();
  if (kNormalMap) return texture(virga_normals, in_cell(uv)).xyz * (255.0 / 127.0) - 128.0 / 127.0;
  const vec2 kStep = vec2(1.0 / 32.0, 0.0);
  vec2 fall = vec2(texture(u_texture, in_cell(uv - kStep)).a - texture(u_texture, in_cell(uv + kStep)).a,
                   texture(u_texture, in_cell(uv + kStep.yx)).a - texture(u_texture, in_cell(uv - kStep.yx)).a);
  return normalize(vec3(fall * 5.0, 1.0));
}

vec3 lighting() {
  vec2 bulge = (2.0 * virga_at.xy - 1.0) * virga_roundness;
  vec3 normal = relief();
  float rise = sqrt(max(1.0 - dot(bulge, bulge), 0.0));
  normal = normalize(vec3(normal.xy + bulge, normal.z * rise + 1e-6));
  // Light wraps round a puff, so only the side that faces straight away is dark.
  float square = max(dot(virga_to_light, virga_to_light), 1e-12);
  float facing = 0.5 + 0.5 * dot(normal, virga_to_light) * inversesqrt(square);
  vec3 light = virga_ambient.rgb + virga_light.rgb * facing * facing / (kLamp ? 1.0 + square : 1.0);
  return kLinear ? to_linear(light) : light;
}

vec4 finish(vec4 color) {
  color = kMaterial ? material_color(color) : plain_color();
  vec2 overlap = min(virga_at.xy + virga_at.zw, 1.0) - max(virga_at.xy - virga_at.zw, 0.0);
  vec2 inside = clamp(overlap / max(2.0 * virga_at.zw, 1e-20), 0.0, 1.0);
  color *= (virga_at.z > 1e-5 ? inside.x : 1.0) * (virga_at.w > 1e-5 ? inside.y : 1.0);
  if (kSoft) {
    float fade = smoothstep(0.0, max(virga_softness, 1e-9), scene_gap());
    color *= virga_premultiplied ? vec4(fade) : vec4(1.0, 1.0, 1.0, fade);
  }
  if (kLit) color.rgb *= lighting();
  if (kDistorts) {
    // The shift fades with the alpha. Covering sooner than that keeps the picture from doubling.
    vec2 shift = mat2(virga_shift) * relief().xy * (virga_distortion * color.a);
    vec3 behind = virga_behind(screen_uv() - shift).rgb;
    color = vec4(behind * (color.rgb + 1.0 - color.a), 1.0) * min(4.0 * color.a, 1.0);
  }
  return color;
}
