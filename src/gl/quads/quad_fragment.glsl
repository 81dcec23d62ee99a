in vec4 virga_at;

vec2 own_uv() { return vec2(virga_at.x, 1.0 - virga_at.y); }

vec4 own_texel(vec2 uv, vec2 cells) { return texture(u_texture, uv); }

float coverage() {
  vec2 overlap = min(virga_at.xy + virga_at.zw, 1.0) - max(virga_at.xy - virga_at.zw, 0.0);
  vec2 inside = clamp(overlap / max(2.0 * virga_at.zw, 1e-20), 0.0, 1.0);
  return (virga_at.z > 1e-5 ? inside.x : 1.0) * (virga_at.w > 1e-5 ? inside.y : 1.0);
}

vec2 bulge() { return 2.0 * virga_at.xy - 1.0; }

vec3 own_normal(vec3 relief) { return relief; }
