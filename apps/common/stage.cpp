#include "common/stage.hpp"

#include <utility>

namespace virga::apps {

FileReader noting_reader(std::vector<std::string>& paths) {
  return [&paths](const std::string& path) {
    Result<std::string> bytes = read_file(path);
    if (bytes) paths.push_back(path);
    return bytes;
  };
}

Result<Stage> Stage::create(const Effect& description, int threads, FileReader reader) {
  std::unique_ptr<Tasks> tasks = threads > 1 ? make_thread_pool(threads) : nullptr;
  World world({.tasks = tasks.get(), .reader = std::move(reader)});
  const auto effect = world.load(description);
  if (!effect) return effect.error();
  const auto instance = world.play(*effect, {.keep = true});
  if (!instance) return instance.error();
  return Stage{std::move(tasks), std::move(world), *effect, *instance};
}

Status Stage::set_up_rig() {
  if (rig || !Rig::is_needed(info())) return {};
  auto made = Rig::create(world, instance, info());
  if (!made) return made.error();
  rig = *std::move(made);
  return {};
}

Status Stage::reload(const Effect& description, bool bodies_changed) {
  if (Status status = world.reload(effect, description); !status) return status;
  const bool goes_on =
      rig ? rig->still_fits(world) &&
                (!bodies_changed || (bodies().empty() && info().preview.bodies.empty()))
          : !Rig::is_needed(info());
  if (goes_on) return {};
  if (rig) std::exchange(rig, nullptr)->release(world);
  return world.seek(instance, 0);
}

Status Stage::restart() {
  if (rig) std::exchange(rig, nullptr)->release(world);
  Status status = world.teleport(instance, {});
  if (status) status = world.seek(instance, 0);
  return status ? set_up_rig() : status;
}

Result<Stage::Moment> Stage::checkpoint() {
  Result<Checkpoint> saved = world.checkpoint(instance);
  if (!saved) return saved.error();
  return Moment{*std::move(saved), rig ? rig->save() : Rig::Saved{}};
}

Status Stage::rewind(const Moment& moment) {
  Status status = set_up_rig();
  if (status) status = world.rewind(instance, moment.instance);
  return status && rig ? rig->restore(world, moment.rig) : status;
}

Status Stage::drop(const PreviewBody& body) {
  if (Status status = set_up_rig(); !status) return status;
  return rig ? rig->drop(world, body) : Error{"the effect has no liquid to drop a body into"};
}

Status Stage::seek(double seconds) {
  Status status;
  if (rig && rig->is_past(seconds)) {
    std::exchange(rig, nullptr)->release(world);
    status = world.seek(instance, 0);
  }
  if (status) status = set_up_rig();
  // The world leaves alone the liquids that the rig ticks.
  if (status) status = world.seek(instance, seconds);
  return status && rig ? rig->play_to(world, seconds) : status;
}

Status Stage::advance(double seconds) {
  Status status = set_up_rig();
  if (status) status = world.advance(seconds);
  return status && rig ? rig->play_to(world, *world.time(instance)) : status;
}

Result<std::vector<Particle>> Stage::read_at(double seconds) {
  if (const Status status = seek(seconds); !status) return status.error();
  return world.read(instance);
}

}  // namespace virga::apps
