#include "common/crowd.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace virga::apps {

Result<Crowd> Crowd::create(Stage& stage, int count, float radius) {
  // A sunflower's spiral fills the disc evenly at any count.
  constexpr double kGoldenAngle = 2.399963229728653;
  Crowd crowd(stage, radius > 0);
  for (int i = 0; i < count; ++i) {
    const Playing instance =
        i == 0 ? Playing(stage.instance) : stage.world.play(stage.effect, {.keep = true});
    if (!instance) return instance.error();
    const double distance = radius * std::sqrt((i + 0.5) / count);
    const Vec2 offset{static_cast<float>(distance * std::cos(i * kGoldenAngle)),
                      static_cast<float>(distance * std::sin(i * kGoldenAngle))};
    const Status placed = stage.world.teleport(instance, {.position = {offset.x, offset.y, 0}});
    if (!placed) return placed.error();
    crowd.members_.push_back({instance, offset});
  }
  return crowd;
}

Status Crowd::warm_up(double seconds) {
  double life = 0;
  for (const LayerInfo& layer : stage_->info().layers) life = std::max(life, layer.longest_life);
  const bool has_state = Rig::is_needed(stage_->info());
  if (has_state && seconds > liquid::kMaxAdvance) {
    return Error{
        fmt::format("liquid and bodies have to be played to warm up, which must take at "
                    "most {} seconds",
                    liquid::kMaxAdvance)};
  }
  const double played = has_state ? seconds : std::min(seconds, life);
  for (const Member& member : members_) {
    Status status = stage_->world.seek(member.instance, seconds - played);
    if (!status) return status;
  }
  const int frames = static_cast<int>(std::ceil(played / kFrameSeconds));
  for (int frame = 0; frame < frames; ++frame) {
    if (Status status = step(played / frames); !status) return status;
  }
  return {};
}

Status Crowd::step(double seconds) {
  if (moving_) {
    // One sine a frame, so that the time measured is the world's and not the game's.
    angle_ += seconds;
    const auto cos = static_cast<float>(std::cos(angle_));
    const auto sin = static_cast<float>(std::sin(angle_));
    for (const auto& [instance, at] : members_) {
      const Vec3 position{at.x * cos - at.y * sin, at.x * sin + at.y * cos, 0};
      if (Status status = stage_->world.move(instance, {position}); !status) return status;
    }
  }
  return stage_->advance(seconds);
}

std::size_t evaluate_all(World& world, const DrawList& list) {
  std::size_t live = 0;
  for (const Batch& batch : list.batches) {
    if (batch.type != LayerType::Sprite) live += world.evaluate(batch).count;
  }
  return live;
}

}  // namespace virga::apps
