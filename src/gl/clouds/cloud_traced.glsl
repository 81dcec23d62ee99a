uniform sampler2D virga_traced;

// The clouds, or their shadows, with straight alpha. `uv` is as `v_uv`.
vec4 clouds(vec2 uv) {
  vec4 traced = texture(virga_traced, vec2(uv.x, 1.0 - uv.y));
  return vec4(min(traced.rgb / max(traced.a, 1e-4), 1.0), traced.a);
}

// Less than one step of an 8-bit target either way, which hides its bands.
float dither() {
  return (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 256.0;
}
