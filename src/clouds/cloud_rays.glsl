uniform mat3 virga_rays;
uniform bool virga_follows;
uniform float u_horizon;
uniform float u_amount;
uniform vec3 u_to_light;  // The sun, or at night the moon.
uniform float u_night;     // From 0 until dusk, to 1.
uniform float u_overcast;  // From 0 while there are gaps, to 1.

// Where a point of the view looks: right, up and ahead.
vec3 ray_at(vec2 uv) {
  return normalize(virga_rays * vec3(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 1.0));
}

// The gradient, which ends at the horizon.
vec4 clear_sky(vec2 uv, vec3 ray) {
  float low = 1.0 - clamp(ray.y, 0.0, 1.0);
  return gradient(virga_follows ? low * low : uv.y / clamp(1.0 - u_horizon, 0.01, 1.0));
}
