uniform vec3 u_light;
uniform vec4 u_light_color;
uniform float u_gloss;
uniform float u_depth;
uniform float u_clarity;
uniform float u_refraction;
uniform float u_foam;
uniform vec4 u_foam_color;
uniform float u_caustics;

// What a look comes to. What lies behind is shifted, multiplied by `passes`, and added to `own`.
vec3 own;
vec3 passes;
vec2 shift;  // In cells.

vec3 light, halfway;

float squared(float x) { return x * x; }
float brightest(vec3 c) { return max(c.r, max(c.g, c.b)); }
vec3 normal_of(vec2 slope) { return vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0))); }

// 1 on one side of an edge that is `cells` away, and smooth over a pixel.
float within(float cells) { return clamp(cells / v_pixel + 0.5, 0.0, 1.0); }

// A spot of light where the normal is within about `size` of mirroring it.
float highlight(vec2 slope, float size) {
  vec2 off = slope - halfway.xy;
  return squared(max(1.0 - dot(off, off) / (size * size), 0.0));
}

void lay_over(vec3 color, float alpha) {
  own = mix(own, color, alpha);
  passes *= 1.0 - alpha;
}

// Liquid of this colour, which hides `opacity` of what lies behind and tints the rest.
void fill(vec3 color, float opacity, float tinting) {
  float clear = min((1.0 - opacity * v_color.a) * 2.0 * u_clarity, 1.0);
  own = color * (1.0 - clear);
  passes = clear * mix(vec3(1.0), v_color.rgb / (brightest(v_color.rgb) + 1e-3), tinting * v_color.a);
}

// A ring with a glint.
float bubble(vec2 way, float radius) {
  float r = length(way);
  vec2 slope = way / (radius + 1e-3);
  float shell = 0.12 + 0.6 * squared(min(dot(slope, slope), 1.0)) + highlight(0.8 * slope, 0.45);
  return within(radius - r) * min(mix(shell, 0.7, min(0.6 * v_pixel / (radius + 1e-3), 1.0)), 1.0) * min(2.0 * radius / v_pixel, 1.0);
}

void water() {
  vec3 color = v_color.rgb;
  float deep = v_thickness, stir = length(v_flow);
  // Patterns fade before they get too fine for the pixels.
  float sharp = clamp(1.5 - 30.0 * v_pixel * v_cell, 0.0, 1.0);
  float time = mod(u_time, 1000.0);
  vec2 wave = ripples(v_place * vec2(0.25, 0.5) + 0.06 * v_flow + time * vec2(0.011, 0.017)).gb - 0.5;
  float net = ripples(v_place * vec2(0.5, 0.75) + 0.05 * wave + 0.04 * v_flow - time * vec2(0.013, 0.004)).r;
  float shafts = ripples(vec2(0.375 * v_place.x + 0.125 * v_place.y + 0.004 * time, 0.012 * time) + 0.02 * v_flow).g;

  // Red goes first: the shallows lean to turquoise, and the deep to a darker, purer hue.
  vec3 shallow = color + (1.0 - color) * (0.1 + vec3(0.12, 0.42, 0.3) * color.gbb);
  vec3 abyss = color * (0.22 + 0.3 * color);
  vec3 tone = mix(mix(shallow, color, smoothstep(0.0, 0.5, deep)), abyss, smoothstep(0.3, 1.0, deep));
  float under = 1.0 - v_body;
  tone = mix(tone, shallow, min(1.3 * under, 0.8));
  fill(tone, mix(0.5, 0.88, deep) - 0.15 * under, 0.45 + 0.45 * deep);
  float rays = smoothstep(0.4, 0.95, shafts) * 0.16 + net * (0.1 + 0.12 * stir) * (1.0 - deep);
  own += shallow * (rays * (1.0 - deep * deep) * v_body * sharp * u_caustics);
  shift = wave * sharp * (0.02 + 0.06 * stir) / v_cell;
  if (kPlain) return;

  shift -= 2.5 * v_slope + 5.0 * v_bulge;
  vec2 slope = 0.8 * v_slope + 0.35 * v_bulge;
  float facing = dot(v_slope, light.xy), rim = squared(1.0 - v_height);
  // The far side of an edge is dark, as it mirrors the deep, and the near side mirrors the sky.
  lay_over(abyss, 0.45 * rim * smoothstep(0.3, -0.5, facing));
  lay_over(mix(shallow, vec3(1.0), 0.8), min(u_gloss * rim * (0.12 + 0.8 * smoothstep(-0.1, 0.8, facing)), 1.0));

  float foam = v_foam * u_foam;
  float froth = ripples(v_place / (32.0 * exp2(ceil(log2(v_cell)))) + 0.03 * v_flow).a;
  float white = smoothstep(0.35, 1.0, foam + 0.5 * (froth - 0.45) * min(2.0 * foam, 1.0));
  lay_over(mix(shallow, u_foam_color.rgb, 0.5), 0.55 * min(foam, 1.0) * u_foam_color.a);
  lay_over(u_foam_color.rgb * (0.94 + 0.1 * dot(slope, light.xy)), 0.9 * white * u_foam_color.a);
  vec4 spot = speck();
  float radius = (0.18 + 0.36 * spot.z * spot.z) * min(spot.w * u_foam, 1.0);
  lay_over(u_foam_color.rgb, 0.85 * bubble(spot.xy, radius) * u_foam_color.a);
  lay_over(vec3(1.0), min(u_gloss * highlight(slope, 0.3), 1.0));
}

// Oil, slime, paint and metal.
void glossy() {
  vec3 color = v_color.rgb;
  vec2 slope = 0.55 * v_slope + 0.8 * v_bulge;
  slope /= max(length(slope), 1.0);
  float facing = dot(slope, light.xy), rim = squared(1.0 - v_height), core = smoothstep(0.35, 1.0, v_body);
  vec3 pale = color + (1.0 - color) * 0.45 * sqrt(color), dark = color * (0.3 + 0.45 * color);
  float shine = smoothstep(0.1, 0.55, highlight(slope, 0.3)) * 0.85 + 0.18 * highlight(slope, 0.5) * dot(slope, slope) * 4.0;
  shift = -2.0 * v_slope - 7.0 * v_bulge + 2.0 * v_flow;
  if (looks_like(kOil)) {
    fill(mix(mix(pale, color, core), dark, 0.6 * v_thickness * core), 0.72 + 0.2 * v_thickness, 0.95);
    // Light that has come through gathers at the far side.
    own += pale * 0.4 * max(-facing, 0.0);
    lay_over(dark, 0.6 * rim);
  }
  if (looks_like(kSlime)) {
    fill(mix(color, dark, 0.35 * core * (0.5 + v_thickness)), 0.86, 1.0);
    own += pale * (0.75 * max(-facing, 0.0) * v_height + 0.1 * (v_foam - 0.5));
    lay_over(0.8 * dark, 0.85 * rim);
  }
  if (looks_like(kPaint)) {
    fill(mix(color, dark, 0.3 * v_thickness), 1.0, 1.0);
    own = mix(own, facing > 0.0 ? pale : dark, 0.9 * abs(facing));
    shine *= 0.75;
  }
  if (looks_like(kMetal)) {
    // It mirrors a bright sky over dark ground.
    float up = dot(slope, normalize(light.xy + vec2(0.0, 1.0))) + 0.12 * v_flow.y + 0.1 * v_flow.x + 0.22 - 0.4 * v_thickness;
    float sky = mix(0.2 + 0.75 * smoothstep(-0.35, -1.0, up), 0.62 + 0.75 * up, smoothstep(-0.2, 0.12, up));
    fill(color * sky * 1.15, 1.0, 1.0);
    lay_over(0.25 * color, 0.6 * rim * rim);
  }
  vec4 spot = speck();
  lay_over(mix(pale, vec3(1.0), 0.4), 0.6 * core * spot.w * bubble(spot.xy, (0.35 + 0.7 * spot.z * spot.z) * (looks_like(kOil) ? 0.7 : 1.0)));
  lay_over(vec3(1.0), min(u_gloss * shine, 1.0));
}

// Lava, sand, ice and stone. Returns the light that it gives off.
vec3 rough() {
  vec3 color = v_color.rgb, glow = vec3(0.0);
  float seam;
  vec4 spot = speck(seam);
  float lot = spot.z, crack = 1.0 - smoothstep(0.0, 0.25, seam), rim = squared(1.0 - v_height);
  vec2 facet = (fract(lot * vec2(17.0, 59.0)) - 0.5) * spot.w;
  float facing = dot(0.5 * v_slope + 0.7 * v_bulge, light.xy);
  shift = vec2(0.0);
  if (looks_like(kLava)) {
    // A crust forms where it is slow, and is thickest in the middle of each plate.
    float cooled = smoothstep(0.5, 0.05, length(v_flow)) * smoothstep(0.3, 0.75, v_body);
    float crust = smoothstep(0.0, 0.5, (0.45 + 0.8 * cooled) * (1.1 - 0.16 * length(spot.xy)) - 0.5 * lot + 0.9 * (v_foam - 0.5) - 0.1) * spot.w * (1.0 - crack);
    float heat = (0.95 + 1.1 * (v_foam - 0.5) + 0.35 * crack * cooled) * (1.0 - 0.5 * rim) * (1.0 - 0.85 * crust);
    glow = color * vec3(smoothstep(-0.1, 0.7, heat), heat * heat, heat * heat) + color.r * vec3(0.2, 0.75, 0.3) * squared(max(heat - 0.6, 0.0)) * 1.6;
    fill(vec3(0.1, 0.06, 0.06) * crust * (1.0 + 2.0 * dot(facet, light.xy)), 1.0, 1.0);
    out_glow = vec4(color + vec3(0.0, 0.08, 0.0), 0.85 * max(v_body - 0.01, 0.0) * v_color.a);
  }
  if (looks_like(kSand)) {
    // Each particle is a few grains.
    vec2 grains = spot.xy / 64.0 * 4.0 + lot * vec2(7.0, 13.0);
    float grain = (0.45 - ripples(grains).a) * clamp(1.5 - 4.0 * v_pixel, 0.0, 1.0);
    float tone = 1.0 + 0.17 * (lot - 0.5) * spot.w + 0.3 * grain - 0.05 * crack + 0.3 * facing - 0.22 * v_thickness;
    fill(color * vec3(tone, tone * sqrt(tone), tone * tone), 1.0, 1.0);
    own += 0.3 * step(0.97, lot) * within(0.25 - length(spot.xy)) * u_gloss;
  }
  if (looks_like(kIce)) {
    fill(color * (0.92 + 0.3 * dot(facet, light.xy) + 0.2 * facing), 0.62, 0.8);
    shift = 4.0 * facet - 3.0 * v_slope;
    lay_over(color * color * 0.7, 0.5 * smoothstep(0.95, 0.5, v_body) * smoothstep(0.2, -0.4, facing));
    lay_over(vec3(1.0), min(0.5 * crack * smoothstep(0.2, 0.8, lot) + u_gloss * rim * (0.55 + facing), 1.0));
  }
  if (looks_like(kStone)) {
    float tone = 1.0 + 0.55 * dot(facet, light.xy) + 0.35 * (v_foam - 0.5) + 0.75 * facing;
    fill(color * tone * (1.0 - 0.3 * crack) * (1.0 - 0.3 * rim), 1.0, 1.0);
  }
  return glow;
}

void main() {
  light = normalize(u_light + vec3(0.0, 0.0, 1e-6));
  halfway = normalize(light + vec3(0.0, 0.0, 1.001));
  vec3 glow = vec3(0.0);
  if (kLastLook == kWater) water();
  else if (kLastLook == kMetal) glossy();
  else glow = rough();
  own = own * u_light_color.rgb + glow * v_color.a;

  // Over an opaque scene it takes the place of what was there. Elsewhere it can only cover it.
  vec4 behind = scene(shifted_uv(shift * u_refraction));
  float clear = dot(passes, vec3(1.0 / 3.0)) * (1.0 - smoothstep(0.9, 1.0, behind.a));
  float alpha = 1.0 - clear;
  vec3 color = own + behind.rgb * max(passes - clear, 0.0);
  out_color = vec4(min(color / max(alpha, 1e-3), 1.0), alpha * smoothstep(0.0, 0.25, v_color.a));
}
