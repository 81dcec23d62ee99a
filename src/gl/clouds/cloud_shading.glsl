float ramp(float x, float soft) { return clamp(0.5 + x / soft, 0.0, 1.0); }

float roughly_inside(Ray ray, Phases p, Phases sunward, float height, float far) {
  vec3 bend;
  p = along(p, sunward, far);
  float covered = cover(p, ray.least, bend);
  return inside_by(covered, bulk(p, bend), height + far * u_to_light.y);
}

// The linear light that a cloud sends back from a point of the ray.
vec3 cloud_light(Ray ray, float t) {
  Phases p = along(ray.from, ray.slopes, t), sunward = slopes(u_to_light);
  vec3 bend;
  float height = height_at(ray, t), covered = cover(p, ray.least, bend), blur = ray.pixel * t + 0.003;
  vec3 first_bend = bend;
  float coarse = bulk(p, bend), fine = detail(p, bend, blur);
  Phases q = along(p, sunward, 0.045);
  bend = first_bend;
  float lumps = bulk(q, bend);
  lumps += detail(q, bend, blur);
  float low = 1.0 - smoothstep(-0.02, 0.25, height);
  float relief = mix(ramp(lumps - coarse - fine, 0.085), 0.55, 0.8 * low);
  float depth = 2.6 * ramp(roughly_inside(ray, p, sunward, height, 0.17) - 0.04 - 0.5 * fine, 0.26);
  depth += 5.0 * ramp(roughly_inside(ray, p, sunward, height, 0.55) - 0.1, 0.4);

  float away = 1.0 - dot(ray.way, u_to_light);
  float forward = 1.0 / (0.1 + 4.0 * away);
  float once = exp2(-1.2 * depth - 2.6 * relief) * (3.6 + 2.0 * forward);
  float often = (1.0 + 0.1 * forward) * (1.15 - 0.3 * relief) / (1.0 + 0.5 * depth * (1.0 + 0.35 * depth));
  often *= 0.45 + 1.1 * clamp(u_to_light.y, 0.0, 0.5);
  // A base is as dark as the cloud above it is thick.
  float thick = max(covered + 0.1 + 0.4 * coarse, 0.0);
  float roof = low * min(1.25 * thick / (0.6 + thick), 1.0);
  float open = (1.0 - 0.8 * roof) * (1.0 + (2.0 - 1.5 * low) * fine);
  vec3 ambient = mix(u_ambient, vec3(dot(u_ambient, vec3(0.33))), 0.45 * u_overcast);
  return u_light * ((once + often) * (1.0 - 0.55 * roof)) + ambient * (0.6 * open);
}

// Roughly sRGB, with a long shoulder that keeps the relief of the brightest parts.
vec3 exposed(vec3 light) { return sqrt(min(1.2 * light / (0.62 + light), 1.0)); }
vec3 unexposed(vec3 color) { return 0.62 * color * color / (1.2 - color * color); }
