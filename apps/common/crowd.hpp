// Plays an effect frame by frame as a game would, for timing it.
#pragma once

#include <cstddef>
#include <vector>

#include "common/stage.hpp"
#include "virga/result.hpp"
#include "virga/world.hpp"

namespace virga::apps {

inline constexpr double kFrameSeconds = 1.0 / 60;

/// Copies of a stage's effect, each moving round the origin at its own distance.
class Crowd {
 public:
  /// `count` includes the stage's own instance. With a `radius` of 0 nothing moves. The stage must
  /// outlive the crowd.
  static Result<Crowd> create(Stage& stage, int count, float radius);

  /// Brings every copy to `seconds`. Of particle layers, only the last lifetime is played.
  Status warm_up(double seconds);

  /// Moves every copy and advances the world.
  Status step(double seconds = kFrameSeconds);

 private:
  struct Member {
    InstanceId instance;
    Vec2 offset;
  };

  Crowd(Stage& stage, bool moving) : stage_(&stage), moving_(moving) {}

  Stage* stage_;
  bool moving_;
  std::vector<Member> members_;
  double angle_ = 0;
};

/// Evaluates every batch on the CPU, and returns the number of live particles.
std::size_t evaluate_all(World& world, const DrawList& list);

}  // namespace virga::apps
