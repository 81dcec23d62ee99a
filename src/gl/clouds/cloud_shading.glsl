float ramp(float x, float soft) { return clamp(0.5 + x / soft, 0.0, 1.0); }

float roughly_inside(Ray ray, Phases p, Phases sunward, float height, float far) {
  vec3 bend;
  p = along(p, sunward, far);
  height += far * u_to_light.y;
  return inside_by(cover(p, ray.least), bulk(p, height, bend), height);
}

// The linear light that a cloud sends back from a point of the ray.
vec3 cloud_light(Ray ray, float t) {
  Phases p = along(ray.from, ray.slopes, t), sunward = slopes(u_to_light);
  float height = height_at(ray, t), covered = cover(p, ray.least), up = u_to_light.y, blur = ray.pixel * t;
  vec3 bend;
  float coarse = bulk(p, height, bend), fine = detail(p, bend, blur + 0.006);
  Phases q = along(p, sunward, 0.04);
  float lumps = bulk(q, height + 0.04 * up, bend);
  lumps += detail(q, bend, blur + 0.006);
  float low = 1.0 - smoothstep(0.0, 0.25, height);
  float depth = 1.2 * mix(ramp(lumps - coarse - fine, 0.075), 0.6, 0.8 * low);
  depth += 2.4 * ramp(roughly_inside(ray, p, sunward, height, 0.17) - 0.03 - 0.5 * fine, 0.24);
  depth += 5.0 * ramp(roughly_inside(ray, p, sunward, height, 0.55) - 0.1, 0.4);

  float away = 1.0 - dot(ray.way, u_to_light);
  float forward = 1.0 / (0.12 + 5.0 * away);
  float direct = exp2(-1.1 * depth) * (1.5 + forward) + (1.2 + 0.15 * forward) / (1.0 + 0.45 * depth * (1.0 + 0.35 * depth));
  // A base is as dark as the cloud above it is thick.
  float roof = low * (1.0 - 1.0 / (1.0 + 2.5 * max(covered + 0.1, 0.0)));
  float open = (1.0 - 0.62 * roof) * (1.0 + 1.6 * fine + 0.5 * coarse * low);
  vec3 ambient = mix(u_ambient, vec3(dot(u_ambient, vec3(0.33))), 0.6 * overcast());
  return u_light * (direct * (1.0 - 0.45 * roof) * 1.5) + ambient * (0.6 * open);
}

// Roughly sRGB, with a shoulder that keeps the brightest parts from clipping.
vec3 exposed(vec3 light) { return sqrt(1.0 - exp2(-1.45 * light)); }
