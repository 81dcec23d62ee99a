// The solver's own units. Lengths are in cells, of two spacings; times in steps, of which a tick
// has a few; a mass is a cell of water. Grid nodes stand at whole coordinates.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/vectors.hpp"

namespace virga::liquid {

/// A tile's side, in cells. Particles are stored by tile and relative to it, so that they are as
/// exact far from the origin as near it.
inline constexpr int kTile = 16;
/// A particle's area, in cells.
inline constexpr float kParticleArea = 0.25f;
/// How far particles keep from solids, in cells.
inline constexpr float kClearance = 0.2f;
/// The speed limit along each axis, in cells a step.
inline constexpr float kMaxSpeed = 64;

/// A place anywhere in the world, in cells.
struct Point {
  double x = 0, y = 0;
  bool operator==(const Point&) const = default;
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(Point a, double b) { return {a.x * b, a.y * b}; }
inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double length(Point a) { return std::sqrt(dot(a, a)); }
inline Point wide(Vec2 a) { return {a.x, a.y}; }
inline Vec2 narrow(Point a) { return {static_cast<float>(a.x), static_cast<float>(a.y)}; }

/// `a` turned by the angle whose cosine and sine are `turn`.
inline Point rotate(Point turn, Point a) {
  return {turn.x * a.x - turn.y * a.y, turn.y * a.x + turn.x * a.y};
}
inline Point unrotate(Point turn, Point a) { return rotate({turn.x, -turn.y}, a); }

/// Empty by default.
struct Bounds {
  static constexpr double kFar = std::numeric_limits<double>::infinity();
  Point min{kFar, kFar}, max{-kFar, -kFar};

  static Bounds around(Point center, double reach) { return Bounds{center, center}.grown(reach); }
  [[nodiscard]] bool empty() const { return min.x > max.x; }
  [[nodiscard]] Bounds grown(double by) const { return {min - Point{by, by}, max + Point{by, by}}; }
  [[nodiscard]] bool holds(Point p) const { return meets({p, p}); }
  [[nodiscard]] bool meets(const Bounds& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y &&
           other.min.y <= max.y;
  }
  void include(const Bounds& other) {
    min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y)};
    max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y)};
  }
  void include(Point p) { include({p, p}); }
};

/// Converts between the host's units and the solver's.
struct Scale {
  /// Where the host's first origin lies in its cell: clear of the nodes, as are the straight and
  /// diagonal walls that people draw on round numbers.
  static constexpr Point kOrigin{0.4713, 0.5371};

  double cell = 1;  ///< In host units.
  double step = 1;  ///< In seconds.
  int steps = 1;    ///< In a tick.
  /// Where the host's origin is now. Shifting it moves nothing on the grid.
  Point origin = kOrigin;

  [[nodiscard]] Point place(Vec2 host) const { return offset(host) + origin; }
  [[nodiscard]] Point offset(Vec2 host) const { return wide(host) * (1 / cell); }
  [[nodiscard]] Vec2 velocity(Vec2 host) const { return narrow(offset(host) * step); }
  [[nodiscard]] Vec2 acceleration(Vec2 host) const { return narrow(offset(host) * (step * step)); }
  [[nodiscard]] Vec2 host_place(Point p) const { return narrow((p - origin) * cell); }
  /// How far the origin has been shifted, in host units.
  [[nodiscard]] Point shifted() const { return (origin - kOrigin) * cell; }
  [[nodiscard]] Vec2 host_velocity(Vec2 v) const { return narrow(wide(v) * (cell / step)); }
};

}  // namespace virga::liquid
