uniform vec3 u_light;    // What the sun or the moon gives to a cloud,
uniform vec3 u_ambient;  // and what the sky does, as linear light.
uniform vec3 u_glow;

// The sky behind the clouds, with the glow of the sun.
vec4 air(vec2 uv, vec3 ray) {
  vec4 color = clear_sky(uv, ray);
  float low = 1.0 - clamp(ray.y, 0.0, 1.0), away = max(1.0 - dot(ray, u_to_light), 0.0);
  // The wide part hugs the horizon, where the air is thickest.
  float glow = 0.6 / (1.0 + 900.0 * away) + (0.2 + 0.4 * low * low * low) / (1.0 + 22.0 * away);
  color.rgb += u_glow * (min(glow, 1.0) * max(1.0 - away, 0.0)) * (1.05 - color.rgb);
  vec3 grey = sqrt(0.42 * u_ambient + vec3(0.26, 0.22, 0.17) * u_light);
  return vec4(mix(color.rgb, grey, u_overcast), color.a);
}

// The light of whichever is up. `pixel` is the angle that one spans.
vec3 sun_or_moon(vec3 ray, float pixel) {
  const float kRadius = 0.011;
  vec3 off = (ray - u_to_light) / kRadius, color = 2.0 * u_glow;
  float edge = 0.35;
  if (kNights) {
    vec3 a = off - vec3(-0.3, 0.35, 0.0), b = off - vec3(0.35, 0.1, 0.0);
    vec3 c = off + vec3(0.35, 0.3, 0.0);
    vec3 seas = max(1.0 - vec3(5.0 * dot(a, a), 8.0 * dot(b, b), 10.0 * dot(c, c)), 0.0);
    color = mix(color, vec3(0.8, 0.76, 0.62) - dot(seas, vec3(0.17)), u_night);
    edge -= 0.31 * u_night;
  }
  float disc = clamp(0.5 + (1.0 - length(off)) / (edge + pixel / kRadius), 0.0, 1.0);
  disc *= clamp(200.0 * ray.y, 0.0, 1.0) * min(8.0 * u_glow.r, 1.0) * (1.0 - u_overcast);
  return color * disc;
}
