// One effect playing alone, as the tools show it.
#pragma once

#include <memory>
#include <vector>

#include "virga/effect.hpp"
#include "virga/host.hpp"
#include "virga/result.hpp"
#include "virga/world.hpp"

namespace virga::apps {

struct Stage {
  std::unique_ptr<Tasks> tasks;  ///< Declared first, to outlive the world.
  World world;
  EffectId effect;
  InstanceId instance;  ///< At the origin, and kept after it has finished.

  static Result<Stage> create(const Effect& description, int threads = 1);

  [[nodiscard]] const EffectInfo& info() const { return *world.info(effect); }
  Status seek(double seconds) { return world.seek(instance, seconds); }

  /// Seeks, and evaluates on the CPU.
  Result<std::vector<Particle>> read_at(double seconds);
};

}  // namespace virga::apps
