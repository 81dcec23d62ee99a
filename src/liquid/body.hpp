// Bodies and edges as the solver sees them, in its own units.
#pragma once

#include <cstdint>

#include "liquid/space.hpp"
#include "virga/liquid/substance.hpp"

namespace virga::liquid {

/// Where a body's frame stands.
struct Frame {
  Point position{};
  Point turn{1, 0};  ///< Cosine and sine.
  bool operator==(const Frame&) const = default;

  [[nodiscard]] Point to_world(Point local) const { return position + rotate(turn, local); }
  [[nodiscard]] Point to_local(Point world) const { return unrotate(turn, world - position); }
};

/// A velocity with a spin, in radians a step; or an impulse with its moment.
struct Twist {
  double x = 0, y = 0, turn = 0;
  bool operator==(const Twist&) const = default;

  /// The velocity at `arm` from the centre of mass.
  [[nodiscard]] Point at(Point arm) const { return {x - turn * arm.y, y + turn * arm.x}; }
  /// An impulse that acts at `arm` from the centre of mass.
  static Twist acting(Point impulse, Point arm) {
    return {impulse.x, impulse.y, cross(arm, impulse)};
  }
};

inline Twist operator+(Twist a, Twist b) { return {a.x + b.x, a.y + b.y, a.turn + b.turn}; }
inline Twist operator-(Twist a, Twist b) { return {a.x - b.x, a.y - b.y, a.turn - b.turn}; }
inline Twist operator*(Twist a, double b) { return {a.x * b, a.y * b, a.turn * b}; }
inline double dot(Twist a, Twist b) { return a.x * b.x + a.y * b.y + a.turn * b.turn; }

/// Body 0 is the world, which never moves.
struct Body {
  Frame frame{};   ///< Where it stands as a step starts.
  Frame next{};    ///< Where it stands as that step ends, once `Solids::plan_step` has run.
  Point center{};  ///< Of its mass, in its own frame.
  double mass = 0, inertia = 0;  ///< 0 where the liquid cannot move it.
  double area = 0;               ///< Of the box round its solids.
  Twist velocity{};              ///< Of its centre.
  /// What it gains each step from all but the liquid: gravity, contacts, joints and motors.
  Twist acceleration{};
  /// What the liquid has given it in this tick.
  Twist impulse{};
  /// Whether awake liquid has met it in this tick.
  bool wetted = false;

  [[nodiscard]] bool dynamic() const { return mass > 0 || inertia > 0; }
  [[nodiscard]] Point world_center() const { return frame.to_world(center); }

  /// Takes an impulse from the liquid.
  void take(Twist push) {
    impulse = impulse + push;
    if (mass > 0) velocity = velocity + Twist{push.x / mass, push.y / mass, 0};
    if (inertia > 0) velocity.turn += push.turn / inertia;
  }
};

/// A straight piece of a solid's outline, relative to some origin nearby.
struct Edge {
  Vec2 a{}, b{};
  std::uint32_t body = 0;
  std::uint32_t solid = 0;  ///< The index of its `SolidId`.
  Substances passes{};
  /// Whether it bounds an area, which then lies to the left of the way from `a` to `b`.
  bool thick = false;
  bool report = false;
};

}  // namespace virga::liquid
