uniform vec3 u_light;
uniform vec4 u_light_color;
uniform float u_gloss;
uniform float u_clarity;
uniform float u_refraction;
uniform float u_foam;
uniform vec4 u_foam_color;
uniform float u_caustics;

// What a look comes to. What lies behind is shifted, multiplied by `passes`, and added to `own`.
vec3 own;
vec3 passes;
vec2 shift;  // In cells.
float solid = 1.0;

vec3 light, halfway;

// As `smoothstep`, but it may also fall.
float ease(float from, float to, float x) { return smoothstep(0.0, 1.0, (x - from) / (to - from)); }
float squared(float x) { return x * x; }
float brightest(vec3 c) { return max(c.r, max(c.g, c.b)); }

// 1 on one side of an edge that is `cells` away, and smooth over a pixel.
float within(float cells) { return clamp(cells / v_pixel + 0.5, 0.0, 1.0); }

// A spot of light where the normal is within about `size` of mirroring it.
float highlight(vec2 slope, float size) {
  vec2 off = slope - halfway.xy;
  // Flat liquid has none, or a light from the front would whiten it all.
  return squared(max(1.0 - dot(off, off) / (size * size), 0.0)) * min(40.0 * dot(slope, slope), 1.0);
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
  float deep = v_thickness, stir = length(v_flow), under = 1.0 - v_body;
  // Patterns fade before they get too fine for the pixels. All come round in 1000 seconds.
  float sharp = clamp(1.5 - 30.0 * v_pixel * v_cell, 0.0, 1.0);
  float time = mod(u_time, 1000.0);
  vec2 wave = ripples(v_place * vec2(0.375, 0.625) + 0.08 * v_flow + time * vec2(0.011, 0.017)).gb - 0.5;
  float net = ripples(v_place * vec2(0.5, 0.875) + 0.11 * wave + 0.05 * v_flow - time * vec2(0.013, 0.004)).r;
  float shafts = ripples(vec2(0.296875 * v_place.x + 0.09375 * v_place.y + 0.004 * time, 0.012 * time) + 0.015 * v_flow).g;

  // Red goes first: the shallows lean to turquoise, and the deep to a darker, purer hue.
  vec3 shallow = color + (1.0 - color) * vec3(0.06, 0.45, 0.3) * color.gbb;
  vec3 abyss = color * (0.14 + 0.28 * color + vec3(0.0, 0.1, 0.0) * color.b);
  vec3 tone = mix(mix(shallow, color, ease(0.0, 0.55, deep - 0.6 * under)), abyss, ease(0.15, 1.0, deep));
  fill(tone, mix(0.5, 0.74, deep), 0.8 + 0.2 * deep);
  passes *= 1.0 - 0.3 * deep * deep;
  float rays = ease(0.35, 1.0, shafts) * 0.15 * (1.0 - deep * deep);
  float sparkle = net * net * ease(-0.25, 0.35, wave.x) * (0.3 + 0.2 * stir) * squared(1.0 - deep);
  own += (0.25 + 0.75 * shallow) * ((rays + sparkle) * v_body * v_body * sharp * u_caustics * v_color.a);
  shift = wave * sharp * (0.025 + 0.06 * stir) / v_cell;
  if (kPlain) return;

  shift -= 2.5 * v_slope + 5.0 * v_bulge;
  vec3 pale = mix(shallow, vec3(1.0), 0.75);
  float facing = dot(v_slope, light.xy);
  // Light gathers under the skin: a little where it comes in, and more at the far side.
  lay_over(mix(shallow, pale, 0.3), (0.8 * under * v_body + 0.5 * max(-dot(v_bulge, light.xy), 0.0)) * v_color.a);

  float foam = v_foam * u_foam;
  float froth = ripples(v_place / (32.0 * exp2(ceil(log2(v_cell)))) + 0.03 * v_flow).a;
  float white = ease(0.4, 1.15, min(foam, 1.1) + 0.4 * (froth - 0.45) * min(1.5 * foam, 1.0));
  lay_over(mix(shallow, u_foam_color.rgb, 0.45), 0.7 * min(1.2 * foam, 1.0) * u_foam_color.a);
  lay_over(u_foam_color.rgb * mix(pale, vec3(1.0), 0.6 + 0.9 * dot(v_bulge + v_slope, light.xy)), 0.92 * white * u_foam_color.a);
  vec4 spot = speck();
  float radius = (0.16 + 0.45 * spot.z * spot.z * spot.z) * min(spot.w * u_foam, 1.0);
  lay_over(shallow, 0.5 * white * within(radius - length(spot.xy)) * u_foam_color.a);
  lay_over(u_foam_color.rgb, 0.85 * bubble(spot.xy, radius) * u_foam_color.a);

  // The very edge mirrors the deep, which sets it off from a bright sky. Just within, it mirrors the sky.
  float line = ease(0.0, 0.3, v_height) * ease(0.95, 0.35, v_height);
  lay_over(pale, min(u_gloss * line * (0.14 + 0.8 * ease(-0.05, 0.5, facing)), 1.0));
  lay_over(mix(color, abyss, 0.3 - 0.4 * facing), ease(0.32, 0.0, v_height) * (0.75 - 0.4 * white));
  lay_over(vec3(1.0), min(u_gloss * highlight(0.7 * v_slope + 0.4 * v_bulge, 0.28), 1.0));
}

// Oil, slime, paint and metal.
void glossy() {
  vec3 color = v_color.rgb;
  vec2 slope = mix(0.95, 0.5, ease(0.15, 0.5, v_body)) * v_slope + 0.85 * v_bulge;
  float tilt = length(slope);
  slope /= max(tilt, 1.0);
  float facing = dot(slope, light.xy), rim = squared(1.0 - v_height), core = ease(0.35, 1.0, v_body);
  vec3 pale = color + (1.0 - color) * 0.5 * sqrt(color), dark = color * (0.25 + 0.45 * color);
  // A streak of light follows the edges that face it, and is brightest where they face it squarely.
  float aim = dot(slope, light.xy) / (tilt * length(light.xy) + 1e-3);
  float streak = ease(0.22 - 0.14 * v_body, 0.04, abs(tilt - 0.38)) * ease(0.05, 0.95, aim);
  float shine = 0.55 * streak + 0.5 * ease(0.1, 0.6, highlight(slope, 0.25));
  vec2 wave = ripples(v_place * vec2(0.25, 0.5) + 0.05 * v_flow).gb - 0.5;
  shift = -2.0 * v_slope - 7.0 * v_bulge + 0.05 * wave / v_cell;
  if (looks_like(kOil)) {
    fill(mix(mix(pale, color, core), dark, (0.9 * v_thickness + 0.15 * wave.x) * core), 0.7 + 0.2 * v_thickness, 0.95);
    // Light that has come through gathers at the far side.
    own += pale * 0.45 * max(-facing, 0.0) * v_height;
    lay_over(dark, 0.75 * rim);
  }
  if (looks_like(kSlime)) {
    fill(mix(mix(pale, color, ease(0.3, 0.9, v_body)), dark, core * (0.1 + 0.8 * v_thickness)), 0.84, 1.0);
    own += pale * (0.7 * max(-facing, 0.0) * v_height + 0.14 * (v_foam - 0.5));
    lay_over(0.8 * dark, 0.9 * rim);
  }
  if (looks_like(kPaint)) {
    fill(mix(color, dark, 0.6 * v_thickness * core), 1.0, 1.0);
    // It heaps up where it flows, and takes the light there.
    facing += 0.2 * dot(v_flow, light.xy);
    own = mix(own, facing > 0.0 ? pale : dark, min(abs(facing), 1.0));
    lay_over(dark, 0.4 * rim * rim);
    shine *= 0.8;
  }
  if (looks_like(kMetal)) {
    // Its edges mirror a bright sky and dark ground, and its face the bands of a room.
    float up = slope.y - 0.4 * slope.x, bands = sin(9.0 * wave.x + 7.0 * v_thickness + 2.0 * v_flow.y);
    vec3 face = vec3(0.85, 0.87, 0.9) + 0.27 * bands - 0.3 * v_thickness;
    vec3 edge = up > 0.0 ? mix(vec3(1.45), vec3(0.75, 0.9, 1.15), ease(0.3, 0.9, up)) : vec3(0.2 + 0.9 * ease(-0.5, -1.0, up));
    fill(color * mix(face * (1.0 - 0.6 * ease(0.0, 0.12, up)), edge, ease(0.1, 0.24, abs(up))), 1.0, 1.0);
    lay_over(0.2 * color, 0.8 * rim * rim);
  }
  vec4 spot = speck();
  float radius = (0.35 + 0.7 * spot.z * spot.z) * (looks_like(kOil) ? 0.7 : 1.0);
  lay_over(mix(pale, vec3(1.0), 0.4), 0.65 * core * spot.w * bubble(spot.xy, radius));
  lay_over(vec3(1.0), min(u_gloss * shine, 1.0));
}

// Lava, sand, ice and stone. Returns the light that it gives off.
vec3 rough() {
  vec3 color = v_color.rgb, glow = vec3(0.0);
  float seam;
  vec4 spot = speck(seam);
  float lot = spot.z, crack = 1.0 - ease(0.0, 0.25, seam), rim = squared(1.0 - v_height);
  vec2 facet = (fract(lot * vec2(17.0, 59.0)) - 0.5) * spot.w;
  float facing = dot(0.5 * v_slope + 0.7 * v_bulge, light.xy);
  // A grain that moves with its speck, and fades before it gets too fine for the pixels.
  float fine = looks_like(kSand) ? 2.0 : 0.8;
  float grain = (0.45 - ripples(spot.xy * fine / 32.0 + lot * vec2(7.0, 13.0)).a) * clamp(1.5 - 2.0 * fine * v_pixel, 0.0, 1.0) * spot.w;
  shift = vec2(0.0);
  if (looks_like(kLava)) {
    // A crust forms where it is slow, and is thickest in the middle of each plate.
    float cooled = ease(0.5, 0.05, length(v_flow)) * ease(0.3, 0.75, v_body);
    float crust = ease(0.0, 0.5, (0.45 + 0.8 * cooled) * (1.1 - 0.16 * length(spot.xy)) - 0.5 * lot + 0.9 * (v_foam - 0.5) + 0.25 * grain - 0.1) * spot.w * (1.0 - crack);
    float heat = (0.95 + 1.1 * (v_foam - 0.5) + 0.35 * crack * cooled) * (1.0 - 0.5 * rim) * (1.0 - (0.88 + 0.2 * grain) * crust);
    glow = color * vec3(ease(-0.1, 0.7, heat), heat * heat, heat * heat) + color.r * vec3(0.2, 0.75, 0.3) * squared(max(heat - 0.6, 0.0)) * 1.6;
    fill(vec3(0.1, 0.06, 0.06) * crust * (1.1 + 2.0 * dot(facet, light.xy) + 1.2 * grain), 1.0, 1.0);
    out_glow = vec4(color * mix(color, vec3(1.0), 0.5 + v_glow), 0.6 * ease(-0.03, 0.55, v_glow) * min(20.0 * v_glow, 1.0) * v_color.a);
  }
  if (looks_like(kSand)) {
    float tone = 0.98 + 0.12 * (lot - 0.5) * spot.w + 0.2 * grain + 0.3 * facing - 0.22 * v_thickness;
    fill(color * vec3(tone, tone * sqrt(tone), tone * tone), 1.0, 1.0);
    own += 0.22 * step(0.975, lot) * within(0.17 - length(spot.xy)) * u_gloss;
    solid = max(within(0.5 + 0.4 * grain - length(spot.xy)), ease(0.56, 0.6, v_body));
  }
  if (looks_like(kIce)) {
    fill(mix(color * color * color, color, 0.5 + 1.3 * dot(facet, light.xy) + facing), 0.8, 1.0);
    shift = 4.0 * facet - 3.0 * v_slope;
    lay_over(color * color * color * 0.75, 0.55 * ease(0.95, 0.5, v_body) * ease(0.2, -0.4, facing));
    lay_over(vec3(1.0), min(0.5 * crack * ease(0.2, 0.8, lot) + u_gloss * rim * (0.55 + facing), 1.0));
  }
  if (looks_like(kStone)) {
    float tone = 1.0 + 0.55 * dot(facet, light.xy) + 0.35 * (v_foam - 0.5) + 0.2 * grain + 0.75 * facing;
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
  float clear = dot(passes, vec3(1.0 / 3.0)) * (1.0 - ease(0.9, 1.0, behind.a));
  float alpha = 1.0 - clear;
  // Half of it is scattered, and keeps only its brightness: so red still shows through blue.
  vec3 seen = mix(behind.rgb, vec3(dot(behind.rgb, vec3(0.3, 0.5, 0.2))), 0.5 * v_color.a * v_body);
  vec3 color = own + seen * max(passes - clear, 0.0);
  color /= max(alpha, 1e-3);
  out_color = vec4(kLinear ? color : min(color, 1.0), alpha * solid * ease(0.0, 0.25, v_color.a));
}
