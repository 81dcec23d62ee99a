#include "common/rig.hpp"

#include <algorithm>
#include <cmath>

namespace virga::apps {
namespace {

/// That of every liquid that an effect makes.
const double kTick = liquid::LiquidDef{}.tick;

/// In ticks. A time that is a whole number of them but for rounding comes out whole.
double ticks_in(double seconds) {
  const double ticks = seconds / kTick;
  return std::abs(ticks - std::round(ticks)) < 1e-6 ? std::round(ticks) : ticks;
}

}  // namespace

bool Rig::is_needed(const EffectInfo& info) {
  return !info.preview.bodies.empty() ||
         std::ranges::count(info.layers, LayerType::Liquid, &LayerInfo::type) > 0;
}

Result<std::unique_ptr<Rig>> Rig::create(World& world, InstanceId instance,
                                         const EffectInfo& info) {
  auto rig = std::make_unique<Rig>();
  rig->instance_ = instance;
  const Result<std::vector<liquid::Liquid*>> liquids = world.liquids(instance);
  if (!liquids) return liquids.error();
  rig->liquids_ = *liquids;
  if (!info.preview.bodies.empty()) {
    auto bodies = Bodies::create(world, instance, info.preview.bodies, rig->liquids_);
    if (!bodies) return bodies.error();
    rig->bodies_ = *std::move(bodies);
  }
  for (const liquid::Liquid* liquid : rig->liquids_) world.set_host_ticks(*liquid, true);
  return rig;
}

void Rig::release(World& world) {
  bodies_.reset();
  // A reload may have ended some of its own.
  const Result<std::vector<liquid::Liquid*>> liquids = world.liquids(instance_);
  if (!liquids) return;
  for (const liquid::Liquid* liquid : *liquids) world.set_host_ticks(*liquid, false);
}

Status Rig::set_bodies(World& world, std::span<const SavedBody> bodies) {
  if (!bodies_) {
    auto made = Bodies::create(world, instance_, {}, liquids_);
    if (!made) return made.error();
    bodies_ = *std::move(made);
  }
  return bodies_->restore(world, static_cast<double>(ticks_) * kTick, bodies);
}

Status Rig::drop(World& world, const PreviewBody& body) {
  const Status status = bodies_ ? Status() : set_bodies(world, {});
  return status ? bodies_->add(body) : status;
}

Rig::Saved Rig::save() const {
  return {ticks_, shown_, bodies_ ? bodies_->save() : std::vector<SavedBody>()};
}

Status Rig::restore(World& world, const Saved& saved) {
  ticks_ = saved.ticks;
  shown_ = saved.shown;
  return bodies_ || !saved.bodies.empty() ? set_bodies(world, saved.bodies) : Status();
}

bool Rig::still_fits(World& world) const {
  const Result<std::vector<liquid::Liquid*>> liquids = world.liquids(instance_);
  return liquids && *liquids == liquids_ &&
         std::ranges::none_of(liquids_, [](const liquid::Liquid* it) { return it->ticks() == 0; });
}

bool Rig::is_past(double seconds) const { return ticks_in(seconds) < shown_; }

Status Rig::tick(World& world) {
  ++ticks_;
  const auto step_liquids = [&]() -> Status {
    for (liquid::Liquid* liquid : liquids_) {
      if (Status status = world.step(*liquid); !status) return status;
    }
    return {};
  };
  if (!bodies_) return step_liquids();
  return bodies_->tick(world, static_cast<double>(ticks_) * kTick, kTick, step_liquids);
}

Status Rig::play_to(World& world, double seconds) {
  const double wanted = ticks_in(seconds);
  if (seconds > static_cast<double>(ticks_) * kTick + liquid::kMaxAdvance) {
    return Error{"bodies have to be played to reach a time, which must be within the limit of " +
                 std::to_string(static_cast<int>(liquid::kMaxAdvance)) + " seconds"};
  }
  const auto show = [this] {
    for (liquid::Liquid* liquid : liquids_) liquid->show(fraction());
  };
  const bool was_within_a_tick = fraction() < 1;
  shown_ = wanted;
  // A liquid pays for looking back into its ticks only once it has been asked to.
  if (fraction() < 1 || was_within_a_tick) show();
  while (static_cast<double>(ticks_) < wanted) {
    if (Status status = tick(world); !status) return status;
  }
  if (fraction() < 1) show();
  return {};
}

float Rig::fraction() const { return static_cast<float>(1 - (std::ceil(shown_) - shown_)); }

std::vector<ShownBody> Rig::bodies() const {
  return bodies_ ? bodies_->shown(fraction()) : std::vector<ShownBody>();
}

}  // namespace virga::apps
