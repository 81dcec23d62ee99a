// The light on a cloud, from three samples towards the sun.

float ramp(float x, float soft) { return clamp(0.5 + x / soft, 0.0, 1.0); }

// How far within a cloud, without its small billows, at some way towards the sun.
float inside_towards(Ray ray, Phases p, Phases sunward, float height, float way) {
  vec3 bend;
  p = along(p, sunward, way);
  float covered = cover(p, ray.least, bend);
  return inside_by(covered, bulk(p, bend), height + way * u_to_light.y);
}

// What the large billows and the small ones add.
vec2 billows(Phases p, vec3 bend, float blur) {
  float large = bulk(p, bend);
  return vec2(large, detail(p, bend, blur));
}

// The linear light that a cloud sends back from a point of the ray.
vec3 cloud_light(Ray ray, float t) {
  Phases p = along(ray.from, ray.slopes, t), sunward = slopes(u_to_light);
  vec3 bend;
  float height = height_at(ray, t), covered = cover(p, ray.least, bend);
  float blur = ray.pixel * t + 0.003, low = 1.0 - smoothstep(0.0, 0.27, height);
  vec2 here = billows(p, bend, blur), rise = billows(along(p, sunward, 0.045), bend, blur) - here;
  // From 0 on the sunny side of a billow to 1, and then the depth of cloud that is in the way.
  float relief = mix(ramp(rise.x + rise.y, 0.085), 0.6, 0.8 * low);
  float close = inside_towards(ray, p, sunward, height, 0.16) - (0.6 - 0.4 * low) * here.y;
  float distant = inside_towards(ray, p, sunward, height, 0.5);
  float depth = 2.6 * ramp(close - 0.025, 0.24) + 5.0 * ramp(distant - 0.03, 0.36);

  // Light that is scattered once goes mostly forward, which makes the silver lining. What is
  // scattered often gets much deeper, unless the sun is low.
  float forward = 1.0 / (4.1 - 4.0 * dot(ray.way, u_to_light));
  float once = exp2(-1.2 * depth - 2.6 * relief) * (2.9 + 2.0 * forward);
  float often = (1.0 + 0.1 * forward) * (1.2 - 0.45 * relief);
  float high_sun = clamp(2.0 * u_to_light.y, 0.0, 1.0);
  often *= (0.35 + 0.65 * high_sun) / (1.0 + depth * (0.5 + 0.175 * depth));
  // A base is as dark as the cloud above it is thick, and creases see less of the sky.
  float thick = positive(covered + 0.12 + 0.5 * here.x);
  float roof = low * min(0.9 * thick / (0.24 + thick) + 0.22 * thick, 1.1);
  float open = max(1.0 + (3.2 - 2.3 * low) * here.y + 0.6 * (1.0 - low) * here.x, 0.0);
  vec3 ambient = mix(u_ambient, vec3(dot(u_ambient, vec3(0.33))), 0.45 * u_overcast);
  return u_light * ((once + often) * (1.0 - 0.72 * high_sun * roof)) +
         ambient * (open * (0.6 - 0.4 * roof * roof));
}

// Roughly sRGB, with a long shoulder that keeps the relief of the brightest parts.
vec3 exposed(vec3 light) { return sqrt(min(1.17 * light / (0.6 + light), 1.0)); }
vec3 unexposed(vec3 color) { return 0.6 * color * color / (1.17 - color * color); }
