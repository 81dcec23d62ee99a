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
  struct Saved {
    std::int64_t ticks = 0;
    double shown = 0;
    std::vector<SavedBody> bodies{};
  };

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

  /// Adds a body where its shape stands.
  Status drop(World& world, const PreviewBody& body);

  /// These go with a checkpoint of the instance, and come after the rewind to that.
  [[nodiscard]] Saved save() const;
  Status restore(World& world, const Saved& saved);

  /// After a reload: whether the instance's liquids are those that it has ticked, and flow on.
  [[nodiscard]] bool still_fits(World& world) const;

  /// At the time last played to.
  [[nodiscard]] std::vector<ShownBody> bodies() const;

 private:
  Status tick(World& world);
  Status set_bodies(World& world, std::span<const SavedBody> bodies);
  /// How far into the last tick it is shown.
  [[nodiscard]] float fraction() const;

  InstanceId instance_;
  std::vector<liquid::Liquid*> liquids_;
  std::unique_ptr<Bodies> bodies_;  ///< Null until there are some.
  std::int64_t ticks_ = 0;
  double shown_ = 0;  ///< In ticks.
};

}  // namespace virga::apps
