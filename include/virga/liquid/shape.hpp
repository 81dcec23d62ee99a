// Shapes in the plane: what is filled, what is solid, and where a query looks.
#pragma once

#include <cstddef>
#include <variant>
#include <vector>

#include "virga/geometry.hpp"

namespace virga::liquid {

/// The most points in one polygon or chain.
inline constexpr std::size_t kMaxShapePoints = std::size_t{1} << 20;

struct Circle {
  Vec2 center{};
  float radius = 0;
  float inner_radius = 0;  ///< Above 0 for a ring.
};

struct Rectangle {
  Vec2 center{};
  Vec2 size{};      ///< Whole width and height.
  float angle = 0;  ///< Degrees, from +x towards +y.
};

/// All that lies within `radius` of the segment from `a` to `b`.
struct Capsule {
  Vec2 a{}, b{};
  float radius = 0;
};

/// Convex or not, wound either way. Its sides may not cross.
struct Polygon {
  std::vector<Vec2> points{};
  float radius = 0;  ///< Grows a convex polygon, and rounds its corners.
};

/// As a solid, a wall of no thickness from both sides. Filled, a line of particles. As a region,
/// what lies within half a spacing of it.
struct Chain {
  std::vector<Vec2> points{};
  bool loop = false;
};

using Shape = std::variant<Circle, Rectangle, Capsule, Polygon, Chain>;

/// Where a shape or a body stands.
struct Pose {
  Vec2 position{};
  float angle = 0;  ///< Degrees, from +x towards +y.
  bool operator==(const Pose&) const = default;
};

}  // namespace virga::liquid
