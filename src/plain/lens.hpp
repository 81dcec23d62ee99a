// From a batch's effect units to the space in which the host wants its vertices.
#pragma once

#include <optional>

#include "virga/plain.hpp"

namespace virga::plain {

struct Lens {
  /// Whatever is nearer than this to the plane of the eye has no place in pixels.
  static constexpr float kNearest = 1e-6f;

  /// Its last row is the depth, if the camera has perspective, and else gives 1.
  Mat4 to_host = kIdentity;
  bool divides = false;  ///< Whether x and y are to be divided by that.
  float pixel = 0;       ///< The size of one in effect units, at a depth of 1.
  Vec3 right{1, 0, 0}, up{0, 1, 0}, eye{};
  bool perspective = false;

  static Lens of(const DrawList& list, const WorldDef& world, Space space, const View& view);
  /// For batches that fill the view.
  static Lens filling(const DrawList& list, const WorldDef& world, Space space, const View& view);

  /// Without the division.
  [[nodiscard]] Vec3 times(Vec3 p) const {
    const Mat4& m = to_host;
    return {m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12],
            m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
            m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]};
  }
  /// Absent if it is behind the eye.
  [[nodiscard]] std::optional<Vec3> place(Vec3 point) const;
  [[nodiscard]] float pixel_at(Vec3 point) const;
};

}  // namespace virga::plain
