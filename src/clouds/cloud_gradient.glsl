// The layer's `sky`, from 0 at the top to 1.
vec4 gradient(float down) {
  vec4 color = u_sky[0];
  for (int i = 1; i < kSkyColors; ++i) {
    color = mix(color, u_sky[i], clamp(down * float(kSkyColors - 1) - float(i - 1), 0.0, 1.0));
  }
  return color;
}

// One colour in front of another, all with straight alpha.
vec4 over(vec4 front, vec4 back) {
  float alpha = front.a + back.a * (1.0 - front.a);
  return vec4(mix(back.rgb, front.rgb, front.a / max(alpha, 1e-6)), alpha);
}
