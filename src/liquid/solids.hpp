// A liquid's bodies and solids. Every solid, whatever its shape, is a set of straight edges.
#pragma once

#include <vector>

#include "liquid/body.hpp"

namespace virga::liquid {

/// When, within a step.
enum class Moment : std::uint8_t { Start, End };

class Solids {
 public:
  /// By the index of their `BodyId`. Places that are not in use hold a still body with no edges.
  std::vector<Body> bodies = std::vector<Body>(1);

  /// Takes in what the host has set, and clears impulses. `gravity` is in cells a step squared.
  void begin_tick(Vec2 gravity, int steps);
  /// Adds each dynamic body's acceleration to its velocity.
  void begin_step();
  /// Sets each body's `next` frame, from its velocity after the pressure solve.
  void plan_step();
  /// Moves each body to its `next` frame.
  void end_step();
  void end_tick();

  /// The bodies that have mass, or that move in this tick.
  [[nodiscard]] std::span<const std::uint32_t> moving() const;

  /// Appends, relative to `origin` and in an order that depends only on the solids, the edges that
  /// meet `bounds`. At the `End`, they stand in their bodies' `next` frames, and those that meet
  /// `bounds` at any time in the step are given. An edge that reaches far beyond is cut short, in
  /// double precision, so that it is exact as floats; ends that edges share stay equal. Any number
  /// of threads may call this at once.
  void gather(const Bounds& bounds, Point origin, Moment moment, std::vector<Edge>& edges) const;

  /// Whether `point` is inside a solid that stops `substance`, as bodies stand now.
  [[nodiscard]] bool covers(Point point, SubstanceId substance) const;
};

}  // namespace virga::liquid
