// For a block of rays, a bit for each shell on which one of them may be in a cloud, and for the
// shell before. The last word is the shell of the first bit.
out uvec4 virga_out;

const float kDetailAdds = 0.06, kDetailTakes = 0.05;

void main() {
  Ray ray = own_ray();
  float lowest = max(-0.2 - 0.7 * ray.pixel * min(distance_to(ray, 0.0), kFarthest), 0.8 * ray.start);
  float t = min(distance_to(ray, lowest), kFarthest), end = min(distance_to(ray, kTop), kFarthest);
  int shell = int(pow(t, 1.0 / 3.0) / kShell), first = 0;
  ivec3 bits = ivec3(0);
  float depth = 0.0;
  do {
    vec2 at = shell_at(shell);
    t = at.x;
    Phases p = along(ray.from, ray.slopes, t);
    vec3 bend;
    float height = height_at(ray, t), covered = cover(p, ray.least, bend), lumps = bulk(p, bend);
    float spread = 0.7 * ray.pixel * t;
    float most = inside_by(covered + spread, lumps + kDetailAdds, height + 0.7 * spread);
    float least = inside_by(covered - spread, lumps - kDetailTakes, height - 0.7 * spread);
    bool meets = most > 0.0;
    first = meets && first == 0 ? shell - 1 : first;
    ivec3 bit = shell - first - ivec3(0, 1, 2) * kShellsInAWord;
    bits |= ivec3(meets && bit.x >= 0 && bit.x < kShellsInAWord, meets && bit.y >= 0 && bit.y < kShellsInAWord,
                  meets && bit.z >= 0 && bit.z < kShellsInAWord) << (bit & 31);
    depth += max(least, 0.0) * at.y;
    shell += 1 + int(max(-0.6 * most, 0.0) / at.y);
  } while (t < end && depth < 0.03);
  bits |= bits >> 1 | (ivec3(bits.yz, 0) & 1) << kShellsInAWord - 1;
  virga_out = uvec4(bits, first);
}
