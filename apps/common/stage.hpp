// One effect playing alone, as the tools show it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "common/rig.hpp"
#include "virga/effect.hpp"
#include "virga/host.hpp"
#include "virga/result.hpp"
#include "virga/world.hpp"

namespace virga::apps {

/// Reads as `read_file` does, and adds what it has read to `paths`, which must outlive it.
FileReader noting_reader(std::vector<std::string>& paths);

struct Stage {
  std::unique_ptr<Tasks> tasks;  ///< Declared first, to outlive the world.
  World world;
  EffectId effect;
  InstanceId instance;  ///< At the origin, and kept after it has finished.
  /// For liquid and preview bodies, from the first `seek` or `advance`. Declared last, to go first.
  std::unique_ptr<Rig> rig{};

  /// The instance, with its liquids and bodies.
  struct Moment {
    Checkpoint instance{};
    Rig::Saved rig{};
  };

  static Result<Stage> create(const Effect& description, int threads = 1,
                              FileReader reader = read_file);

  /// Swaps in another description. Liquid and bodies go on, unless the liquid has changed or
  /// `bodies_changed`: then the stage is back at time 0. After an error all is as it was.
  Status reload(const Effect& description, bool bodies_changed);
  /// Back to time 0 at the origin, without what was dropped or poured in.
  Status restart();
  /// A moment is good until the next `reload`.
  Result<Moment> checkpoint();
  Status rewind(const Moment& moment);
  /// Adds a body to an effect that has liquid or bodies.
  Status drop(const PreviewBody& body);

  [[nodiscard]] const EffectInfo& info() const { return *world.info(effect); }
  /// Liquid and bodies play on to a later time, and start again only for an earlier one.
  Status seek(double seconds);
  /// Advances the whole world.
  Status advance(double seconds);

  [[nodiscard]] std::vector<ShownBody> bodies() const {
    return rig ? rig->bodies() : std::vector<ShownBody>();
  }

  /// Seeks, and evaluates on the CPU.
  Result<std::vector<Particle>> read_at(double seconds);

 private:
  Status set_up_rig();
};

}  // namespace virga::apps
