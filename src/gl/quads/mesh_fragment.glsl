in vec2 virga_mesh_uv;
in vec3 virga_normal;
in vec3 virga_inside;

vec2 own_uv() { return virga_mesh_uv; }

vec4 own_texel(vec2 uv, vec2 cells) { return texture(u_texture, uv); }

// The outline fades over the last pixel within it.
float coverage() {
  vec3 x = dFdx(virga_inside);
  vec3 y = dFdy(virga_inside);
  vec3 pixels = virga_inside / max(sqrt(x * x + y * y), 1e-9);
  return clamp(min(min(pixels.x, pixels.y), pixels.z), 0.0, 1.0);
}

vec2 bulge() { return vec2(0.0); }

vec3 own_normal(vec3 relief) { return virga_normal; }
