// Straight segments.
#pragma once

#include <algorithm>

#include "base/vectors.hpp"

namespace virga::liquid {

/// The point of the segment from `a` to `b` that is nearest to `point`.
inline Vec2 nearest_on(Vec2 a, Vec2 b, Vec2 point) {
  const Vec2 along = b - a;
  return a + along * std::clamp(dot(point - a, along) / (dot(along, along) + 1e-20f), 0.0f, 1.0f);
}

}  // namespace virga::liquid
