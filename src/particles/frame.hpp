// One system of coordinates as it stands in another.
#pragma once

#include <array>

#include "expr/math.hpp"

namespace virga::particles {

using expr::Expr;
using expr::Vec;

struct Frame {
  Vec position{0, 0, 0};
  Expr scale = 1;
  std::array<Vec, 3> axes{Vec(1, 0, 0), Vec(0, 1, 0), Vec(0, 0, 1)};

  /// The axes that a quaternion of any length gives.
  static std::array<Vec, 3> axes_of(const Vec& q) {
    const Vec s = Vec(q[0], q[1], q[2]) * (2 / dot(q, q));
    std::array<Vec, 3> axes;
    for (std::size_t i = 0; i < 3; ++i) {
      const std::size_t j = (i + 1) % 3;
      const std::size_t k = (i + 2) % 3;
      axes[i].size = 3;
      axes[i][i] = 1 - (q[j] * s[j] + q[k] * s[k]);
      axes[i][j] = q[i] * s[j] + q[3] * s[k];
      axes[i][k] = q[i] * s[k] - q[3] * s[j];
    }
    return axes;
  }

  /// At `position`, and turned about a unit `axis`.
  static Frame turned(const Vec& position, const Vec& axis, Expr degrees) {
    const Expr cos = degrees.value() == 0.0 ? 1 : cos_turns(degrees * (1.0 / 360));
    const Expr sin = degrees.value() == 0.0 ? 0 : sin_turns(degrees * (1.0 / 360));
    Frame frame{position};
    for (Vec& v : frame.axes) {
      const Vec along = axis * dot(axis, v);
      v = (v - along) * cos + cross(axis, v) * sin + along;
    }
    return frame;
  }

  // These two only turn.
  [[nodiscard]] Vec to_world(const Vec& v) const {
    return axes[0] * v[0] + axes[1] * v[1] + axes[2] * v[2];
  }
  [[nodiscard]] Vec from_world(const Vec& v) const {
    return {dot(axes[0], v), dot(axes[1], v), dot(axes[2], v)};
  }

  [[nodiscard]] Vec place(const Vec& point) const { return to_world(point) * scale + position; }
  /// The inverse of `place`.
  [[nodiscard]] Vec find(const Vec& point) const {
    return from_world(point - position) * (1 / scale);
  }
  [[nodiscard]] Frame place(const Frame& inner) const {
    const auto& [x, y, z] = inner.axes;
    return {place(inner.position), scale * inner.scale, {to_world(x), to_world(y), to_world(z)}};
  }
  [[nodiscard]] Frame find(const Frame& other) const {
    const auto& [x, y, z] = other.axes;
    return {
        find(other.position), other.scale / scale, {from_world(x), from_world(y), from_world(z)}};
  }
};

inline Frame choose(Expr test, const Frame& yes, const Frame& no) {
  Frame frame{choose(test, yes.position, no.position), select(test, yes.scale, no.scale)};
  for (std::size_t i = 0; i < 3; ++i) frame.axes[i] = choose(test, yes.axes[i], no.axes[i]);
  return frame;
}

}  // namespace virga::particles
