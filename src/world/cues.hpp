// What an instance tells the liquid layers of one of its files.
#pragma once

#include "world/liquid_plan.hpp"
#include "world/placement.hpp"

namespace virga::world {

struct Cues {
  const void* owner = nullptr;             ///< The same for all files of one instance.
  std::shared_ptr<const LiquidPlan> plan;  ///< Null for a file that has none.
  Ticks start = 0;                         ///< The instance's time at which the file's is 0.
  Ticks cut = particles::kNever;           ///< The file's time at which it is stopped.
  Placement target;  ///< From effect units to the host's, where it was last told to be.
  Placement origin;  ///< The same for the world's origin.
  float z = 0;       ///< In effect units.
  Color tint;
  double pace = 1;  ///< Its seconds to one of the world's.
  bool stopped = false;
  particles::Inputs inputs;

  /// Valid until the next call.
  std::span<const double> evaluate(const Formula& formula, Ticks time) {
    inputs[particles::in::kNow] = particles::to_seconds(std::max<Ticks>(time, 0));
    return formula.evaluate(inputs, plan->scratch);
  }

  /// In the instance's frame. Whole turns are taken out while the angle is still a double.
  liquid::Pose pose_of(const MovingShape& shape, Ticks time) {
    const std::span<const double> values = evaluate(shape.pose, time);
    return {vec2_at(values, 0), unwound(values[2], 0)};
  }

  static Vec2 vec2_at(std::span<const double> values, std::size_t first) {
    return {static_cast<float>(values[first]), static_cast<float>(values[first + 1])};
  }
};

}  // namespace virga::world
