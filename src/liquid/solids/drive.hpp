// What moves a body: the host's orders, and between them its own momentum.
//
// A wall that jumped would leave particles behind it. So an order never moves a body's frame at
// once: the difference between the two is made up over the steps of the next tick.
#pragma once

#include <cstdint>

#include "liquid/body.hpp"
#include "liquid/solids/plane.hpp"

namespace virga::liquid {

/// A `Pose` in cells.
struct Stance {
  Point position{};
  double angle = 0;  ///< Degrees, not wrapped.

  [[nodiscard]] Frame frame() const { return {position, turn_of(angle)}; }
};

/// What the host has asked for since the last tick.
enum class Order : std::uint8_t {
  None,
  Follow,  ///< The body is at the goal now, and goes on at its velocity.
  Arrive,  ///< It is to stop at the goal as the tick ends.
};

/// The rest of a `Body`, which the solver need not see.
struct Drive {
  /// The least mass or inertia above 0, so that its inverse is of use.
  static constexpr double kLeastMass = 1e-9;

  // Kept from tick to tick.
  std::uint64_t user = 0;
  double mass = 0, inertia = 0;
  double angle = 0;  ///< Of the body's frame, in degrees.
  Order order = Order::None;
  Stance goal{};
  bool followed = false;  ///< Whether the last tick began with `Order::Follow`.
  Twist given{};          ///< The velocity that the last tick began with.
  Twist surplus{};        ///< The acceleration beyond gravity that was last seen.
  Frame anchor{};         ///< Where it stood when it last stirred the liquid.
  bool soaked = false;    ///< Whether liquid, awake or asleep, met it in the last tick.
  bool resting = false;   ///< Whether that liquid was asleep.
  Twist support{};        ///< The running mean of a step's impulse from awake liquid.

  // Worked out afresh.
  double reach = 0;  ///< From its centre to the farthest point of its solids, or a little more.
  Twist drift{};     ///< What each step adds to its travel, and not to its momentum.
  double next_angle = 0;

  /// The most that any of its points is moved by `twist`.
  [[nodiscard]] double travel(Twist twist) const {
    return length({twist.x, twist.y}) + std::abs(twist.turn) * reach;
  }
  /// Whether a step can take it so far.
  [[nodiscard]] bool can_travel(Twist twist) const;
  /// The shift of its centre, and the shorter turn, that bring it to `stance`.
  [[nodiscard]] Twist way_to(const Body& body, const Stance& stance) const;

  /// Puts it there at once, and forgets its orders and what it has seen.
  void place(Body& body, const Stance& stance);

  void begin_tick(Body& body, Vec2 gravity, int steps);
  /// Whether it will have moved enough by the end of this tick to wake the liquid, since it last
  /// did. Call it once, after `begin_tick`.
  bool stirs(const Body& body, int steps);
  void plan_step(Body& body);
  void end_step(Body& body);
  void end_tick(Body& body, int steps);

 private:
  [[nodiscard]] Twist limited(Twist twist) const;
  Twist felt_acceleration(const Body& body, Vec2 gravity, int steps);
  void hold_still(Body& body) const;
};

}  // namespace virga::liquid
