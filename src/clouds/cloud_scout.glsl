// For a block of rays, a bit for each shell on which one of them may be in a cloud, and for the
// shell before. The last word is the shell of the first bit.
out uvec4 virga_out;

// How much the small billows, which it leaves out, are likely to add or take.
const float kDetailAdds = 0.07, kDetailTakes = 0.05;

void main() {
  Ray ray = own_ray();
  float base = min(distance_to(ray, 0.0), kFarthest);
  float lowest = max(-0.2 - 0.7 * ray.pixel * base, 0.8 * ray.start);
  float t = min(distance_to(ray, lowest), kFarthest), end = min(distance_to(ray, kTop), kFarthest);
  // Whole numbers are clamped so that the loop ends even for a camera that gives no rays.
  int shell = max(int(pow(t, 1.0 / 3.0) / kShell), 2), first = 0;
  ivec3 bits = ivec3(0);
  float depth = 0.0;
  bool going = true;
  do {
    vec2 at = shell_at(shell);
    t = at.x;
    Phases p = along(ray.from, ray.slopes, t);
    vec3 bend;
    float height = height_at(ray, t), covered = cover(p, ray.least, bend), lumps = bulk(p, bend);
    float spread = 0.5 * ray.pixel * t;
    float most = inside_by(covered + spread, lumps + kDetailAdds, height) + spread;
    float least = inside_by(covered - spread, lumps - kDetailTakes, height) - spread;
    bool meets = most > 0.0 && still(going);
    first = pick(meets && first == 0, shell - 1, first);
    ivec3 bit = shell - first - ivec3(0, 1, 2) * kShellsInAWord;
    bits |= (ivec3(lessThan(uvec3(bit), uvec3(kShellsInAWord))) & int(meets)) << (bit & 31);
    depth += max(least, 0.0) * at.y;
    shell += 1 + clamp(int(-0.4 * most / at.y), 0, 64);
    going = still(going) && t < end && depth < 0.03;
  } while (going);
  bits |= bits >> 1 | (ivec3(bits.yz, 0) & 1) << (kShellsInAWord - 1);
  virga_out = uvec4(bits, first);
}
