// What a camera may see.
#pragma once

#include <array>

#include "virga/geometry.hpp"

namespace virga::world {

/// The four sides of the view, and the plane of the camera. Hosts differ too much in their depth
/// ranges for the near and far planes to be safe.
class Frustum {
 public:
  explicit Frustum(const Mat4& to_clip) {
    for (std::size_t plane = 0; plane <= kSides; ++plane) {
      const float sign = plane == kSides ? 0 : plane % 2 == 0 ? 1.0f : -1.0f;
      for (std::size_t axis = 0; axis < 4; ++axis) {
        const float n = to_clip[4 * axis + 3] + sign * to_clip[4 * axis + plane / 2 % 2];
        rises_[axis][plane] = axis < 3 ? std::max(n, 0.0f) : n;
        falls_[axis][plane] = std::min(n, 0.0f);
      }
    }
  }

  [[nodiscard]] bool may_see(const Box& box) const {
    // An endless box gives no number, and counts as seen.
    const auto misses = [&](std::size_t i) -> int {
      const float high =
          rises_[0][i] * box.max.x + rises_[1][i] * box.max.y + rises_[2][i] * box.max.z;
      const float low =
          falls_[0][i] * box.min.x + falls_[1][i] * box.min.y + falls_[2][i] * box.min.z;
      return high + low + rises_[3][i] < 0 ? 1 : 0;
    };
    int missed = 0;
    for (std::size_t side = 0; side < kSides; ++side) missed |= misses(side);
    return (missed | misses(kSides)) == 0 && !box.empty();
  }

 private:
  static constexpr std::size_t kSides = 4;

  /// For each axis, the planes' normals where they are above 0 and below; and then their offsets.
  std::array<std::array<float, kSides + 1>, 4> rises_{}, falls_{};
};

}  // namespace virga::world
