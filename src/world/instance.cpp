#include "world/instance.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"

namespace virga::world {

using particles::Player;
using particles::Ticks;

void Instance::start(LoadedEffect& effect, particles::Evaluator& evaluator, const Transform& place,
                     Color tint, std::uint64_t seed) {
  effect_ = &effect;
  evaluator_ = &evaluator;
  target_ = place;
  paused = false;
  time_scale = 1;
  playback_.tint = tint;
  playback_.seed = seed;
  playback_.inputs = effect.defaults;
  playback_.inputs[particles::in::kSeed] = static_cast<std::uint32_t>(scramble(seed));
  if (players_.size() < effect.layers.size()) players_.resize(effect.layers.size());
  seek(0);
}

void Instance::seek(double seconds) {
  playback_.now = particles::to_ticks(seconds);
  carried_ticks_ = 0;
  begun_ = playback_.now > 0;
  stopped_ = false;
  restart();
}

void Instance::restart() {
  playback_.stamp = playback_.last_burst = 0;
  playback_.path.reset(target_);
  playback_.here.reset(target_);
  for (std::size_t i = 0; i < effect_->layers.size(); ++i) {
    players_[i].restart(*effect_->layers[i], playback_, *evaluator_);
  }
}

void Instance::advance(double seconds) {
  const Ticks from = playback_.now;
  const double left = kMaxTime - time();
  const double wanted = paused ? 0 : std::min(seconds * time_scale, left) * particles::kSecond;
  const Ticks ticks = std::max<Ticks>(0, std::llround(wanted + carried_ticks_));
  // A frame that is a whole number of ticks, but for rounding, carries nothing over.
  if (const double rest = wanted - static_cast<double>(ticks); std::abs(rest) > 1e-6) {
    carried_ticks_ += rest;
  }
  if (ticks == 0) {
    // What moves while its time stands still leaves no trail.
    if ((paused || time_scale == 0) && !playback_.path.is_at(target_)) teleport(target_);
    return;
  }
  begun_ = true;
  playback_.now += ticks;
  const double speed = playback_.path.travel(target_, from, playback_.now);
  Ticks oldest = playback_.now;
  for (Player& player : players()) {
    player.advance(from, speed, *evaluator_);
    oldest = std::min(oldest, player.oldest());
  }
  playback_.path.forget(oldest, playback_.now);
}

void Instance::move(const Transform& place) {
  if (place == target_) return;
  target_ = place;
  playback_.here.reset(place);
  if (!begun_) playback_.path.reset(place);
  // Stored state depends on the emitter's rotation.
  if (!begun_ && std::ranges::any_of(effect_->info.layers, &LayerInfo::stepped)) restart();
}

void Instance::teleport(const Transform& place) {
  move(place);
  if (!begun_) return;
  playback_.path.drop_unused(playback_.now, playback_.last_burst);
  playback_.path.jump(place, playback_.now, ++playback_.stamp);
  for (Player& player : players()) player.emitter().mark(playback_.now, playback_.stamp);
}

Status Instance::set(const effect::Param& param, std::span<const double> value) {
  trial_ = playback_.inputs;
  for (std::size_t i = 0; i < value.size(); ++i) {
    trial_[particles::in::kParam + param.slot + i] =
        std::clamp(value[i], param.range.lo, param.range.hi);
  }
  if (trial_ == playback_.inputs) return {};
  for (const auto& layer : effect_->layers) {
    if (layer->reads(param) && particles::Demand::of(*layer, trial_).is_past_limit(*layer)) {
      return Error{join("with that value of ", quote(param.name),
                        " a layer would pass the limit of ", kMaxParticles, " particles")};
    }
  }
  playback_.inputs = trial_;
  if (!begun_) {
    restart();
    return {};
  }
  ++playback_.stamp;
  for (std::size_t i = 0; i < effect_->layers.size(); ++i) {
    if (effect_->layers[i]->reads(param)) players_[i].params_changed();
  }
  return {};
}

void Instance::burst(std::uint32_t count, std::optional<std::size_t> layer) {
  begun_ = true;
  const Ticks now = playback_.now;
  const std::uint32_t stamp = playback_.stamp + 1;
  playback_.last_burst = stamp;
  playback_.stamp += 2;
  particles::Path& path = playback_.path;
  const bool on_its_way = !path.is_at(target_);
  if (on_its_way) {
    // The burst gets a leg of its own, and the path then goes on from where it was.
    const Transform place = path.place();
    path.jump(target_, now, stamp);
    path.jump(place, now, stamp + 1);
  }
  for (std::size_t i = 0; i < effect_->layers.size(); ++i) {
    if (layer.value_or(i) == i) {
      players_[i].emitter().burst(now, count, stamp);
    } else if (on_its_way) {
      players_[i].emitter().mark(now, stamp + 1);
    }
  }
}

void Instance::stop() {
  begun_ = stopped_ = true;
  for (Player& player : players()) player.emitter().stop(playback_.now);
}

bool Instance::finished() const {
  const auto is_over = [](const Player& player) {
    return player.emitter().done() && player.emitter().empty();
  };
  return (stopped_ || !effect_->on_demand) &&
         std::ranges::all_of(std::span(players_).first(effect_->layers.size()), is_over);
}

}  // namespace virga::world
