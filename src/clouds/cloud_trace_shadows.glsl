uniform mat3 virga_rays;
uniform float u_amount;
uniform vec3 u_to_light;
uniform vec3 u_light;
uniform vec3 u_ambient;

out vec4 virga_out;

// The place that a pixel shows, and a number that is above 0 if it shows one.
vec3 ground_at(vec2 pixel) {
  vec3 ground = virga_rays * vec3(2.0 * pixel * virga_texel - 1.0, 1.0);
  return vec3(clamp(ground.xy / max(ground.z, 1e-20), -1e3, 1e3), ground.z);
}

void main() {
  vec3 ground = ground_at(gl_FragCoord.xy);
  vec2 at = ground.xy;
  // Where it is clamped, only the average is left.
  float blur = length(fwidth(at)) + 2.0 * step(1e3, max(abs(at.x), abs(at.y)));
  // Shadows stretch away from a low sun.
  vec3 climb = u_to_light / (max(u_to_light.y, 0.0) + 0.35);
  climb.y = 1.0;
  Phases foot = phases_at(vec3(at.x, kBase, at.y)), way = slopes(climb);
  // From above, `amount` is the part of the ground that is shaded.
  float fewer = 1.0 - 2.0 * u_amount;
  float least = 0.06 + fewer * (0.45 + 0.5 * fewer * fewer * fewer * fewer);
  float depth = 0.0;
  for (int i = 0; i < 4; ++i) {
    float height = 0.05 + 0.16 * float(i);
    Phases p = along(foot, way, height);
    vec3 bend;
    float inside = cover(p, least, bend) - 0.6 * height;
    inside += bulk(p, bend);
    depth += smoothstep(-0.1, 0.16, inside + detail(p, bend, blur + 0.015));
  }
  float shade = mix(1.0 - exp(-1.3 * depth), u_amount, smoothstep(0.2, 1.5, blur));
  // They take away only the direct light.
  float direct = dot(u_light, vec3(1.0));
  float share = 1.7 * direct / (direct + dot(u_ambient, vec3(1.0)));
  shade *= min(share, 1.0) * smoothstep(0.0, 0.2, u_to_light.y) * min(20.0 * u_amount, 1.0);
  virga_out = vec4(0.0, 0.0, 0.0, pick(ground.z > 0.0, shade, 0.0));
}
