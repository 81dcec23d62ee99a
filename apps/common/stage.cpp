#include "common/stage.hpp"

#include <utility>

namespace virga::apps {

Result<Stage> Stage::create(const Effect& description, int threads) {
  std::unique_ptr<Tasks> tasks = threads > 1 ? make_thread_pool(threads) : nullptr;
  World world({.tasks = tasks.get()});
  const auto effect = world.load(description);
  if (!effect) return effect.error();
  const auto instance = world.play(*effect, {.keep = true});
  if (!instance) return instance.error();
  return Stage{std::move(tasks), std::move(world), *effect, *instance};
}

Result<std::vector<Particle>> Stage::read_at(double seconds) {
  if (const Status status = seek(seconds); !status) return status.error();
  return world.read(instance);
}

}  // namespace virga::apps
