// Stands in for a game: ticks an instance's liquids, with the preview's bodies in them.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "common/bodies.hpp"
#include "virga/world.hpp"

namespace virga::apps {

/// What it shows at a time does not depend on the times at which it stopped on the way.
class Rig {
 public:
  /// Whether an effect has anything for a rig to do.
  static bool is_needed(const EffectInfo& info);
  /// The instance must be at time 0, and outlive the rig.
  static Result<std::unique_ptr<Rig>> create(World& world, InstanceId instance,
                                             const EffectInfo& info);

  /// Gives the liquids' ticks back to the world.
  void release(World& world);

  /// Whether it would have to go back to show `seconds`.
  [[nodiscard]] bool is_past(double seconds) const;
  Status play_to(World& world, double seconds);

  /// At the time last played to.
  [[nodiscard]] std::vector<ShownBody> bodies() const;

 private:
  Status tick(World& world);
  /// How far into the last tick it is shown.
  [[nodiscard]] float fraction() const;

  InstanceId instance_;
  std::vector<liquid::Liquid*> liquids_;
  std::unique_ptr<Bodies> bodies_;  ///< Null if the preview has none.
  std::int64_t ticks_ = 0;
  double shown_ = 0;  ///< In ticks.
};

}  // namespace virga::apps
