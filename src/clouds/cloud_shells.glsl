// Rays are sampled on shells round the viewer. Neighbours then cut a cloud alike, which leaves no
// stripes and needs no noise to hide them.
uniform float virga_height;

const float kCurve = 0.0007;  // The ground falls away by this times the square of the distance.
const float kFarthest = 50.0;
const float kShell = 0.0072;  // The nth lies at the cube of n times this.
const int kShellsInAWord = 31;

struct Ray {
  vec2 uv;
  vec3 way;
  Phases from, slopes;
  float start;  // Its height.
  float least;  // The threshold of cover.
  float pixel;  // The angle to its neighbour.
};

Ray own_ray() {
  vec2 uv = gl_FragCoord.xy * virga_texel;
  uv.y = 1.0 - uv.y;
  vec3 way = ray_at(uv);
  return Ray(uv, way, phases_at(vec3(0.0, virga_height, 0.0)), slopes(way), virga_height - kBase,
             threshold(u_amount), max(length(dFdx(way)), length(dFdy(way))));
}

float height_at(Ray ray, float t) { return ray.start + t * (ray.way.y + kCurve * t); }

float distance_to(Ray ray, float height) {
  float rise = height - ray.start, up = ray.way.y;
  return 2.0 * rise / max(up + sqrt(up * up + 4.0 * kCurve * rise), 1e-4);
}

// Its distance, and the way to the next.
vec2 shell_at(int shell) {
  float root = float(shell) * kShell;
  return root * root * vec2(root, 3.0 * kShell);
}
