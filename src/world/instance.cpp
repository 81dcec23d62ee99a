#include "world/instance.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

namespace virga::world {

using particles::Ticks;

Status Instance::start(LoadedEffect& effect, const Services& services, const Transform& place,
                       Color tint, std::uint64_t seed) {
  effect_ = &effect;
  services_ = services;
  target_ = place;
  set_pace(false, 1);
  set_tint(tint);
  playback_.seed = seed;
  playback_.inputs = effect.defaults;
  playback_.inputs[particles::in::kSeed] = static_cast<std::uint32_t>(scramble(seed));
  troupe_.assign(effect.layers, *services.evaluator);
  drifts_.resize(effect.clouds.size());
  seek_particles(0);
  if (!effect.liquids) return {};
  cue_liquids(place, playback_.inputs);
  Status started = liquids_.start(effect.liquids->standard(), *services.pools, services.tasks);
  if (!started) liquids_.end(true);
  return started;
}

void Instance::end() {
  troupe_.end();
  liquids_.end();
  overrides.uniforms.clear();
  overrides.attributes.clear();
}

looks::Moment Instance::moment() {
  const Ticks now = effect_->period > 0 ? playback_.now % effect_->period : playback_.now;
  scratch_inputs_ = playback_.inputs;
  scratch_inputs_[particles::in::kNow] = particles::to_seconds(now);
  return {scratch_inputs_, target_, hash_with(playback_.seed, static_cast<std::uint64_t>(now)),
          &overrides};
}

void Instance::cue_liquids(const Transform& place, const particles::Inputs& inputs) {
  liquids_.cues.target = services_.space->in_plane(place);
  liquids_.cues.origin = services_.space->in_plane({});
  liquids_.cues.z = place.position.z;
  liquids_.cues.inputs = inputs;
}

Status Instance::update_liquids(const Transform& place, const particles::Inputs& inputs) {
  if (!effect_->liquids) return {};
  if (begun_ || liquids_.has_begun()) {
    // A liquid's spacing is fixed, and with it the scale.
    const Placement before = liquids_.cues.target;
    cue_liquids(place, inputs);
    liquids_.cues.target = before.at(liquids_.cues.target.pose());
    return {};
  }
  const auto restart_with = [this](const Transform& at, const particles::Inputs& values) -> Status {
    const auto plan = effect_->liquids->plan(values);
    if (!plan) return plan.error();
    cue_liquids(at, values);
    return liquids_.restart(*plan);
  };
  Status status = restart_with(place, inputs);
  if (!status) restart_with(target_, playback_.inputs);
  return status;
}

void Instance::set_pace(bool paused, double time_scale) {
  paused_ = paused;
  time_scale_ = time_scale;
  liquids_.cues.pace = paused ? 0 : time_scale;
}

Status Instance::seek(double seconds) {
  if (!effect_->liquids) {
    seek_particles(seconds);
    return {};
  }
  if (effect_->has_liquid() && seconds > liquid::kMaxAdvance) {
    return Error{join("liquid has to be played to reach a time, which must be within the limit of ",
                      liquid::kMaxAdvance, " seconds, but is ", seconds)};
  }
  const auto plan = effect_->liquids->plan(playback_.inputs);
  if (!plan) return plan.error();
  seek_particles(seconds);
  cue_liquids(target_, playback_.inputs);
  return liquids_.seek(*plan, playback_.now);
}

void Instance::seek_particles(double seconds) {
  playback_.now = particles::to_ticks(seconds);
  carried_ticks_ = 0;
  begun_ = playback_.now > 0;
  liquids_.cues.stopped = stopped_ = false;
  restart();
}

void Instance::restart() {
  troupe_.restart(target_);
  for (std::size_t i = 0; i < drifts_.size(); ++i) {
    drifts_[i].restart(effect_->clouds[i], playback_.inputs, playback_.now);
  }
}

void Instance::advance(double seconds) {
  const double left = kMaxTime - time();
  const double wanted = paused_ ? 0 : std::min(seconds * time_scale_, left) * particles::kSecond;
  const Ticks ticks = std::max<Ticks>(0, std::llround(wanted + carried_ticks_));
  // A frame that is a whole number of ticks, but for rounding, carries nothing over.
  if (const double rest = wanted - static_cast<double>(ticks); std::abs(rest) > 1e-6) {
    carried_ticks_ += rest;
  }
  liquids_.advance(particles::to_seconds(ticks));
  if (ticks == 0) {
    // What moves while its time stands still leaves no trail.
    if ((paused_ || time_scale_ == 0) && !playback_.path.is_at(target_)) teleport(target_);
    return;
  }
  begun_ = true;
  troupe_.advance(ticks, target_);
  for (clouds::Drift& drift : drifts_) drift.advance(playback_.inputs, playback_.now);
}

Status Instance::move(const Transform& place) {
  if (place == target_) return {};
  if (Status updated = update_liquids(place, playback_.inputs); !updated) return updated;
  target_ = place;
  playback_.here.reset(place);
  if (!begun_) playback_.path.reset(place);
  // Stored state depends on the emitter's rotation.
  if (!begun_ && std::ranges::any_of(effect_->info.layers, &LayerInfo::stepped)) restart();
  return {};
}

Status Instance::teleport(const Transform& place) {
  if (Status moved = move(place); !moved) return moved;
  liquids_.teleport();
  if (begun_) troupe_.teleport(place);
  return {};
}

Status Instance::set(const effect::Param& param, std::span<const double> value) {
  scratch_inputs_ = playback_.inputs;
  for (std::size_t i = 0; i < value.size(); ++i) {
    scratch_inputs_[particles::in::kParam + param.slot + i] =
        std::clamp(value[i], param.range.lo, param.range.hi);
  }
  if (scratch_inputs_ == playback_.inputs) return {};
  if (!troupe_.allows(param, scratch_inputs_)) {
    return Error{join("with that value of ", quote(param.name), " a layer would pass the limit of ",
                      kMaxParticles, " particles")};
  }
  if (Status updated = update_liquids(target_, scratch_inputs_); !updated) return updated;
  playback_.inputs = scratch_inputs_;
  if (begun_) {
    troupe_.param_changed(param);
  } else {
    restart();
  }
  return {};
}

void Instance::burst(std::uint32_t count, std::optional<std::size_t> layer) {
  begun_ = true;
  troupe_.burst(count, layer, target_);
}

void Instance::stop() {
  liquids_.cues.stopped = begun_ = stopped_ = true;
  troupe_.stop();
}

bool Instance::finished() const {
  return (stopped_ || !effect_->on_demand) && (has_ended() || !effect_->has_scenery) &&
         liquids_.finished() && troupe_.is_over();
}

}  // namespace virga::world
