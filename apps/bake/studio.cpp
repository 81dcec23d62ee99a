#include "bake/studio.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "bake/exposure.hpp"
#include "common/overlay.hpp"

namespace virga::bake {
namespace {

/// The world's own unit of time. With times rounded to it, steps add up to just where a seek lands,
/// and 0.5 + 1/30 is the same moment as 16/30.
constexpr double kTicksASecond = 705'600'000;
/// How much liquid is played between two looks at `Watch::cancel`.
constexpr double kLiquidStride = 0.25;
constexpr double kFadeShare = 1.0 / 3;  ///< Of a loop.

std::int64_t ticks_at(double seconds) { return std::llround(seconds * kTicksASecond); }
double seconds_at(std::int64_t ticks) { return static_cast<double>(ticks) / kTicksASecond; }

/// A seek replays a stepped layer's longest life, and playing on gives particles the same bits.
/// So it does clouds, but for their seek to beyond an hour, which only estimates a changing wind.
bool gains_by_playing_on(const EffectInfo& info, double seconds) {
  return std::ranges::any_of(info.layers, &LayerInfo::stepped) &&
         (seconds <= 3600 ||
          std::ranges::count(info.layers, LayerType::Clouds, &LayerInfo::type) == 0);
}

}  // namespace

Studio::Studio(const Plan& plan, const Watch& watch, apps::Canvas canvas)
    : plan_(&plan), watch_(&watch), canvas_(std::move(canvas)) {}

Result<Studio> Studio::create(const Plan& plan, const Watch& watch) {
  const Job& job = plan.job;
  auto canvas = apps::Canvas::create(job.width * job.supersample, job.height * job.supersample);
  if (!canvas) return canvas.error();
  Studio studio(plan, watch, *std::move(canvas));
  for (int take = 0; take < (plan.faded_loop ? 2 : 1); ++take) {
    auto stage = apps::Stage::create(plan.effect, job.threads);
    if (!stage) return stage.error();
    auto renderer = gl::Renderer::create({.load = studio.canvas_.loader(), .backend = job.backend});
    if (!renderer) return renderer.error();
    if (const Status status = renderer->prepare(stage->world); !status) return status.error();
    studio.takes_.push_back({*std::move(stage), *std::move(renderer)});
  }
  return studio;
}

Status Studio::play_to(Take& take, double seconds) {
  const EffectInfo& info = take.stage.info();
  const std::int64_t goal = ticks_at(seconds);
  const std::int64_t stride = apps::Rig::is_needed(info) ? ticks_at(kLiquidStride) : goal;
  while (take.ticks != goal) {
    if (Status status = watch_->go_on(); !status) return status;
    const std::int64_t now = take.ticks.value_or(0), next = std::min(goal, now + stride);
    const bool plays_on = take.ticks && next > now && gains_by_playing_on(info, seconds);
    // Far from 0, seconds no longer tell every tick apart.
    const std::int64_t step = ticks_at(seconds_at(next)) - ticks_at(seconds_at(now));
    Status status =
        plays_on ? take.stage.advance(seconds_at(step)) : take.stage.seek(seconds_at(next));
    if (!status) return status;
    take.ticks = next;
  }
  return {};
}

Result<Image> Studio::shoot(Take& take, double seconds) {
  const Camera camera = plan_->view.camera();
  Status status = play_to(take, seconds);
  canvas_.clear(plan_->background);
  if (status) status = take.renderer.draw(take.stage.world, camera);
  if (!status) return status.error();
  const auto solids = apps::outlines_of(take.stage, take.stage.info().preview.outlines);
  if (!solids) return solids.error();
  Image picture = canvas_.read();
  apps::paint_solids(*solids, camera, picture);
  return picture;
}

Result<Image> Studio::frame(int number) {
  const Job& job = plan_->job;
  // A cross-fade starts as the next lap would, and so follows from the last frame.
  const double lap = plan_->faded_loop.value_or(0);
  const double faded = lap > 0 ? std::min(number / plan_->rate / (lap * kFadeShare), 1.0) : 1;
  const double own = faded * faded * (3 - 2 * faded);
  if (own == 1 && job.supersample == 1 && job.motion_blur == 1) {
    return shoot(takes_[0], plan_->start + number / plan_->rate);
  }

  Exposure exposure(job.width, job.height);
  for (int sample = 0; sample < job.motion_blur; ++sample) {
    const double delay = job.motion_blur > 1 ? job.shutter * (sample + 0.5) / job.motion_blur : 0;
    const double time = plan_->start + (number + delay) / plan_->rate;
    for (std::size_t take = 0; take < takes_.size(); ++take) {
      const double weight = (take == 0 ? own : 1 - own) / job.motion_blur;
      if (weight == 0) continue;
      Result<Image> picture = shoot(takes_[take], take == 0 ? time : time + lap);
      if (!picture) return picture;
      exposure.add(*picture, static_cast<float>(weight));
    }
  }
  return exposure.develop();
}

}  // namespace virga::bake
