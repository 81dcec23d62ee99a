// Ear clipping.
#include "effect/triangulate.hpp"

#include <numeric>

#include "base/vectors.hpp"

namespace virga::effect {

Vec3 area_vector(std::span<const Vec3> points) {
  Vec3 sum;
  for (std::size_t i = 2; i < points.size(); ++i) {
    sum = sum + cross(points[i - 1] - points[0], points[i] - points[0]);
  }
  return sum;
}

std::vector<std::array<std::size_t, 3>> triangulate(std::span<const Vec3> points) {
  const Vec3 area = area_vector(points);
  const float most = std::max({std::abs(area.x), std::abs(area.y), std::abs(area.z), 1e-30f});
  const Vec3 normal = area * (1 / most);
  const auto turn = [&](Vec3 a, Vec3 b, Vec3 c) { return dot(cross(b - a, c - a), normal); };
  std::vector<std::size_t> ring(points.size());
  std::iota(ring.begin(), ring.end(), std::size_t{0});
  // For each corner, how many of the points are known to be cut off or outside its ear. That holds
  // until it gets a new neighbour, so the work grows with the square of the count, not the cube.
  std::vector<std::size_t> cleared(points.size());
  const auto is_ear = [&](const std::array<std::size_t, 3>& ear) {
    const Vec3 a = points[ear[0]], b = points[ear[1]], c = points[ear[2]];
    if (!(turn(a, b, c) > 0)) return false;
    for (auto other = std::ranges::lower_bound(ring, cleared[ear[1]]); other != ring.end();
         ++other) {
      const Vec3 p = points[*other];
      if (turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && p != a && p != b &&
          p != c) {
        cleared[ear[1]] = *other;
        return false;
      }
    }
    return true;
  };

  std::vector<std::array<std::size_t, 3>> triangles;
  std::size_t at = 1, tried = 0;
  bool tangled = false;
  while (ring.size() >= 3) {
    at %= ring.size();
    const std::array ear{ring[(at + ring.size() - 1) % ring.size()], ring[at],
                         ring[(at + 1) % ring.size()]};
    tangled = tangled || tried == ring.size();
    if (tangled || is_ear(ear)) {
      triangles.push_back(ear);
      ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(at));
      tried = cleared[ear[0]] = cleared[ear[2]] = 0;
    } else {
      ++at;
      ++tried;
    }
  }
  return triangles;
}

}  // namespace virga::effect
