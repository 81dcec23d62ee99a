// Boxes, carried between a body's frame and the world. Each result holds all of the box given.
#pragma once

#include "liquid/body.hpp"
#include "liquid/solids/plane.hpp"

namespace virga::liquid {

/// The box that holds `box`, turned about its middle and with that moved to `middle`.
inline Bounds turned(const Bounds& box, Point turn, Point middle) {
  constexpr double kRounding = 1e-5;
  const Point half = (box.max - box.min) * 0.5;
  const double c = std::abs(turn.x), s = std::abs(turn.y);
  const Point reach{c * half.x + s * half.y + kRounding, s * half.x + c * half.y + kRounding};
  return {middle - reach, middle + reach};
}

inline Bounds to_world(const Frame& frame, const Bounds& box) {
  if (box.empty()) return box;
  return turned(box, frame.turn, frame.to_world((box.min + box.max) * 0.5));
}

inline Bounds to_local(const Frame& frame, const Bounds& box) {
  return turned(box, frame.turn, frame.to_local((box.min + box.max) * 0.5));
}

/// The distance from `p` to the farthest corner.
inline double farthest(const Bounds& box, Point p) {
  if (box.empty()) return 0;
  return length(
      {std::max(p.x - box.min.x, box.max.x - p.x), std::max(p.y - box.min.y, box.max.y - p.y)});
}

/// How far, in this step, a path at `radius` from a body's centre can bow out from its chord.
inline double bow(const Body& body, double radius) {
  const double turn = length(body.next.turn - body.frame.turn);
  const double shift = length(body.next.to_world(body.center) - body.world_center());
  return turn * (turn * radius / 4 + shift / 2);
}

}  // namespace virga::liquid
