// Where the liquid and a body in motion meet.
#pragma once

#include <cstdint>

#include "liquid/body.hpp"

namespace virga::liquid {

/// A piece of wall that a liquid node faces, along one axis.
struct Face {
  std::uint32_t node = 0;
  std::uint32_t body = 0;
  int axis = 0;
  float area = 0;      ///< Signed: above 0 if the wall is on the node's upper or right side.
  float carried = 0;   ///< The mass of the liquid that moves with it.
  bool seeps = false;  ///< Whether it is in a chink, of which the node is the mouth.
  float head = 0;      ///< What its pressure has over the node's.
  /// What a straight path lacks of the arc of the wall, along the axis, in a step.
  float bend = 0;
  Vec2 arm{};  ///< From the body's centre of mass to the node.

  /// How fast liquid must move along its axis to keep up with a body at `velocity`.
  [[nodiscard]] float speed(Twist velocity) const {
    return static_cast<float>(dot(unit(), velocity)) + bend;
  }

  /// What a unit impulse along its axis is to the body.
  [[nodiscard]] Twist unit() const {  // Axes come in no order that a branch could foresee.
    const auto y = static_cast<float>(axis);
    return {1 - y, y, y * arm.x - (1 - y) * arm.y};
  }
};

}  // namespace virga::liquid
