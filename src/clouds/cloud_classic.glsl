uniform sampler2D u_noise0;
uniform sampler2D u_noise1;
uniform sampler2D u_noise2;
uniform vec2 u_phases[3];       // What each texture's coordinates have gained.
uniform vec2 u_next_phases[3];  // In a loop: those of the next lap,
uniform float u_dissolve;       // and how far they have taken over.

vec3 virga_product(vec2 uv, vec2 a, vec2 b, vec2 c) {
  return texture(u_noise0, uv + a).rgb * texture(u_noise1, uv + b).rgb *
         texture(u_noise2, uv + c).rgb;
}

// The three textures, moved and multiplied.
vec3 noise_product(vec2 uv) {
  vec3 now = virga_product(uv, u_phases[0], u_phases[1], u_phases[2]);
  if (!kLoops) return now;
  vec3 next = virga_product(uv, u_next_phases[0], u_next_phases[1], u_next_phases[2]);
  return mix(now, next, u_dissolve);
}
