uniform vec4 u_color;

void main() {
  vec3 ray = ray_at(v_uv);
  vec4 sky = air(v_uv, ray);
  sky.rgb += sun_and_moon(ray) + stars(ray);
  vec4 color = over(clouds(v_uv) * u_color, min(sky, 1.0));
  out_color = vec4(color.rgb + dither(), color.a) * v_color;
}
