uniform float virga_height;

const float kCurve = 0.0007;  // The ground falls away by this times the square of the distance.
const float kFarthest = 55.0;
const int kMostSteps = 110;

float height_at(vec3 ray, float t) { return virga_height - kBase + t * (ray.y + kCurve * t); }

float distance_to(vec3 ray, float height) {
  float rise = kBase + height - virga_height;
  return 2.0 * rise / max(ray.y + sqrt(ray.y * ray.y + 4.0 * kCurve * rise), 1e-4);
}

// The base is flat, but for a little raggedness.
float above_base(float inside, float covered, float height) {
  return min(inside, 0.5 * height + 0.32 * (inside - min(covered, 0.95)) + 0.04 * min(covered, 1.0));
}

float inside_at(Phases p, float covered, float height, float blur) {
  vec3 bend = vec3(0.0);
  float inside = bulk(p, covered, height, bend);
  return above_base(inside + detail(p, bend, blur), covered, height);
}

float roughly_inside(Phases p, float height) {
  vec3 bend = vec3(0.0);
  float covered = cover(p);
  return above_base(bulk(p, covered, height, bend), covered, height);
}

float ramp(float x, float soft) { return clamp(0.5 + x / soft, 0.0, 1.0); }

// The colour of the cloud at a point of the ray.
vec3 shade(Phases eye, Phases way, vec3 ray, float t, float blur, vec3 haze) {
  Phases p = along(eye, way, t), sunward = phases_of(vec4(u_to_light, 0.0));
  float height = height_at(ray, t), covered = cover(p), up = u_to_light.y;
  vec3 bend = vec3(0.0);
  float coarse = bulk(p, covered, height, bend), fine = detail(p, bend, blur);
  float here = above_base(coarse + fine, covered, height);
  float near = inside_at(along(p, sunward, 0.035), covered, height + 0.035 * up, blur + 0.012);
  float depth = 0.9 * ramp(near - here, 0.07);
  depth += 1.6 * ramp(roughly_inside(along(p, sunward, 0.13), height + 0.13 * up) - 0.03, 0.16);
  depth += 3.5 * ramp(roughly_inside(along(p, sunward, 0.36), height + 0.36 * up) - 0.06, 0.25);
  depth += 4.0 * ramp(roughly_inside(along(p, sunward, 0.9), height + 0.9 * up) - 0.1, 0.35);

  float away = 1.0 - dot(ray, u_to_light);
  float forward = 1.0 / (0.12 + 5.0 * away);
  float direct = exp2(-1.1 * depth) * (1.1 + forward) + (1.25 + 0.15 * forward) / (1.0 + 0.33 * depth * (1.0 + 0.35 * depth));
  // A base is as dark as the cloud above it is thick.
  float low = 1.0 - smoothstep(-0.02, 0.3, height);
  float roof = low * (1.0 - 1.0 / (1.0 + 2.5 * max(covered + 0.1, 0.0)));
  float open = (1.0 - 0.72 * roof) * (1.0 + 2.2 * fine + 0.5 * (coarse - min(covered, 0.95)) * low);
  vec3 ambient = mix(u_ambient, vec3(dot(u_ambient, vec3(0.33))), 0.6 * overcast());
  vec3 light = u_light * direct * (1.0 - 0.45 * roof) * 1.5 + 0.5 * ambient * open;
  vec3 color = sqrt(1.0 - exp2(-1.45 * light));
  return mix(haze, color, exp2(-t * vec3(0.042, 0.046, 0.054)));
}

void main() {
  vec2 uv = vec2(0.5, -0.5) * virga_corner + 0.5;
  vec3 ray = ray_at(uv);
  float pixel = length(dFdy(ray));
  Phases eye = phases_of(vec4(0.0, virga_height, 0.0, 1.0)), way = phases_of(vec4(ray, 0.0));
  float t = distance_to(ray, -0.12), end = min(distance_to(ray, kTop), kFarthest);
  float clear = 1.0, before = -0.1, stride = 0.0, weight = min(12.0 * u_amount, 1.0);
  vec2 cover_sum = vec2(0.0), distance_sum = vec2(0.0);
  int steps = 0;
  for (; steps < kMostSteps; ++steps) {
    Phases p = along(eye, way, t);
    float height = height_at(ray, t), blur = pixel * t;
    float inside = inside_at(p, cover(p), height, blur);
    // Density grows with the way inside, which is taken to run straight between samples.
    float a = max(before, 0.0), b = max(inside, 0.0);
    float part = clamp((a + b) / max(abs(before) + abs(inside), 1e-6), 0.0, 1.0);
    float firm = mix(350.0, 2600.0, smoothstep(0.05, 0.55, height)) / (1.0 + 60.0 * blur);
    float depth = weight * firm * 0.5 * (a + b) * part * stride;
    float left = clear * exp2(-depth);
    // A thick stretch is seen only where it begins.
    float seen = t - stride * (inside > before ? part : 1.0) + stride * part * inversesqrt(2.5 + depth);
    vec2 hidden = vec2(max(clear, 0.5) - max(left, 0.5), min(clear, 0.5) - min(left, 0.5));
    cover_sum += hidden;
    distance_sum += hidden * seen;
    clear = left;
    before = inside;
    stride = max(0.022 + 0.0065 * t, -1.0 * inside);
    t += stride;
    if (clear < 0.02 || t > end) break;
  }
  vec4 haze = air(uv, ray);
  vec2 at = min(distance_sum / max(cover_sum, 1e-6), kFarthest);
  float alpha = min((1.0 - clear) / 0.98, 1.0);
  vec3 color = vec3(0.0);
  if (alpha > 0.0) {
  color = mix(shade(eye, way, ray, at.x, pixel * at.x, haze.rgb), shade(eye, way, ray, at.y, pixel * at.y, haze.rgb),
                   cover_sum.y / max(cover_sum.x + cover_sum.y, 1e-6));
  }
  alpha *= 1.0 - smoothstep(0.6 * kFarthest, kFarthest, at.x);

  float far = distance_to(ray, 6.0);
  float veil = cirrus(ray * far, pixel * far) * exp2(-0.04 * far) * min(4.0 * u_amount, 1.0) * (1.0 - alpha) * (1.0 - overcast());
  vec3 veil_color = sqrt(1.0 - exp2(-(3.0 * u_light + 1.2 * u_ambient)));
  virga_out = vec4(color * alpha + veil_color * veil, alpha + veil);
}
