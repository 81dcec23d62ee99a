// Turns and segments, in double precision.
#pragma once

#include <numbers>
#include <optional>

#include "liquid/space.hpp"
#include "virga/liquid.hpp"

namespace virga::liquid {

/// A spacing, in cells.
inline constexpr double kSpacing = 0.5;
/// How far the world reaches from its origin, in cells.
inline constexpr double kWorldReach = kMaxReach * kSpacing;
/// A degree, in radians.
inline constexpr double kRadiansPerDegree = std::numbers::pi / 180;

/// False for NaN too.
inline bool within(Point p, double reach) {
  return std::abs(p.x) <= reach && std::abs(p.y) <= reach;
}
inline Point unit(Point a) { return a * (1 / length(a)); }
/// `a` turned by a quarter, from +x towards +y.
inline Point left_of(Point a) { return {-a.y, a.x}; }

/// The cosine and sine of an angle.
inline Point turn_of(double degrees) {
  // Bodies need this in every step, so it takes whole quarter turns out and sums two short series.
  const double quarters = std::floor(degrees / 90 + 0.5);
  const double x = (degrees - 90 * quarters) * kRadiansPerDegree;
  Point turn{1, 1};
  for (int n = 14; n > 0; n -= 2) {
    turn = {1 - turn.x * (x * x * (1.0 / (n * (n - 1)))),
            1 - turn.y * (x * x * (1.0 / (n * (n + 1))))};
  }
  turn.y *= x;
  const double quarter = quarters - 4 * std::floor(quarters / 4);
  if (quarter >= 2) turn = turn * -1;
  return quarter == 1 || quarter == 3 ? Point{-turn.y, turn.x} : turn;
}
/// From -180 to 180.
inline double degrees_of(Point turn) {
  // `heading` is least exact near a half turn.
  if (turn.x >= 0) return heading(turn.y, turn.x);
  return (turn.y < 0 ? -180 : 180) - heading(turn.y, -turn.x);
}

struct Segment {
  Point a{}, b{};

  [[nodiscard]] Bounds bounds() const {
    return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
  }
  /// Above 0 to the left of the way from `a` to `b`, and below 0 to its right.
  [[nodiscard]] double side(Point p) const { return cross(b - a, p - a); }

  [[nodiscard]] Point nearest(Point p) const {
    const Point way = b - a;
    const double along = dot(p - a, way);
    if (along <= 0) return a;
    return along >= dot(way, way) ? b : a + way * (along / dot(way, way));
  }
  [[nodiscard]] bool near(Point p, double distance) const {
    const Point gap = p - nearest(p);
    return dot(gap, gap) <= distance * distance;
  }

  /// Whether they have a point in common.
  [[nodiscard]] bool touches(const Segment& other) const {
    return side(other.a) * side(other.b) <= 0 && other.side(a) * other.side(b) <= 0 &&
           bounds().meets(other.bounds());
  }

  /// Where it passes the height `y`. An end at that height counts as below it, so a closed outline
  /// passes an even number of times.
  [[nodiscard]] std::optional<double> x_at(double y) const {
    if ((a.y > y) == (b.y > y)) return std::nullopt;
    return a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
  }
};

}  // namespace virga::liquid
