// What the tests of the solver share.
#pragma once

#include <cmath>

#include "support.hpp"

namespace virga::liquid::test {

inline constexpr float kFine = 0.02f;  ///< The spacing.
inline constexpr float kGravity = 10;

/// It never sleeps, so that rest is the solver's own doing.
inline Liquid wakeful(LiquidDef def = {.spacing = kFine}) {
  def.sleep = false;
  return must(Liquid::create(def));
}

inline Chain walls(float left, float bottom, float right, float top) {
  return {{{left, bottom}, {right, bottom}, {right, top}, {left, top}}, true};
}

inline FillDef of(SubstanceId substance, Vec2 velocity = {}) {
  return {.stuff = {.substance = substance}, .velocity = velocity};
}

inline double rms_speed(const Liquid& liquid) {
  double sum = 0;
  for (const Vec2 velocity : liquid.velocities()) sum += dot(velocity, velocity);
  return std::sqrt(sum / static_cast<double>(liquid.count()));
}

inline float top_speed(const Liquid& liquid) {
  float most = 0;
  for (const Vec2 velocity : liquid.velocities()) {
    most = std::isfinite(length(velocity)) ? std::max(most, length(velocity)) : kInfinity;
  }
  return most;
}

/// The height of the surface of liquid that stands on y = 0 between upright walls.
inline float level(const Liquid& liquid, const Selection& which = {}) {
  return 2 * must(liquid.measure(which)).center.y;
}

template <class Test>
std::ptrdiff_t count_where(const Liquid& liquid, const Test& test) {
  return std::ranges::count_if(liquid.positions(), test);
}

/// A point of the world in a body's frame.
inline Vec2 in_frame(const Pose& pose, Vec2 point) {
  const float angle = pose.angle * std::numbers::pi_v<float> / 180;
  const Vec2 axis{std::cos(angle), std::sin(angle)};
  return {dot(axis, point - pose.position), cross(axis, point - pose.position)};
}

}  // namespace virga::liquid::test
