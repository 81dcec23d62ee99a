uniform mat3 virga_rays;
uniform bool virga_follows;
uniform float u_horizon;
uniform vec3 u_to_light;  // The sun, or at night the moon.
uniform vec3 u_light;     // What it gives to a cloud,
uniform vec3 u_ambient;   // and what the sky does, as linear light.
uniform vec3 u_glow;
uniform float u_night;

// Where a point of the view looks: right, up and ahead.
vec3 ray_at(vec2 uv) { return normalize(virga_rays * vec3(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 1.0)); }

// From 0 while there are gaps, to 1.
float overcast() { return smoothstep(0.65, 1.0, u_amount); }

// The sky behind the clouds, with the glow of the sun.
vec4 air(vec2 uv, vec3 ray) {
  float low = 1.0 - clamp(ray.y, 0.0, 1.0);
  vec4 color = gradient(virga_follows ? low * low : uv.y / clamp(1.0 - u_horizon, 0.01, 1.0));
  float away = max(1.0 - dot(ray, u_to_light), 0.0);
  // The wide part hugs the horizon, where the air is thickest.
  float glow = 0.6 / (1.0 + 900.0 * away) + (0.2 + 0.4 * low * low * low) / (1.0 + 22.0 * away);
  color.rgb += u_glow * min(glow, 1.0) * (1.05 - color.rgb);
  vec3 grey = sqrt(0.42 * u_ambient + vec3(0.3, 0.2, 0.1) * u_light);
  return vec4(mix(color.rgb, grey, overcast()), color.a);
}
