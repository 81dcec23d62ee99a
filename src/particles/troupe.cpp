#include "particles/troupe.hpp"

#include "particles/demand.hpp"

namespace virga::particles {

void Troupe::assign(Programs programs, Evaluator& evaluator) {
  end();
  programs_ = programs;
  evaluator_ = &evaluator;
  if (players_.size() < programs.size()) players_.resize(programs.size());
}

void Troupe::restart(const Transform& place) {
  playback.stamp = playback.last_burst = 0;
  playback.teleports.reset(0);
  playback.teleports.add(kLongAgo, 0);
  playback.path.reset(place);
  playback.here.reset(place);
  replay();
}

void Troupe::replay() {
  playback.path.restamp(playback.stamp);
  for (std::size_t i = 0; i < programs_.size(); ++i) {
    players_[i].restart(*programs_[i], playback, *evaluator_);
  }
}

void Troupe::end() {
  for (Player& player : players_) player.end();
}

void Troupe::advance(Ticks ticks, const Transform& place) {
  const Ticks from = playback.now;
  playback.now += ticks;
  const double speed = playback.path.travel(place, from, playback.now);
  Ticks oldest = playback.now;
  for (Player& player : players()) {
    player.advance(from, speed, *evaluator_);
    oldest = std::min(oldest, player.oldest());
  }
  playback.path.forget(oldest, playback.now);
  playback.teleports.forget(oldest);
}

void Troupe::teleport(const Transform& place) {
  if (playback.teleports.last_mark().time < playback.now) playback.teleports.add(playback.now, 0);
  playback.path.drop_unused(playback.now, playback.last_burst);
  playback.path.jump(place, playback.now, ++playback.stamp);
  for (Player& player : players()) player.emitter().mark(playback.now, playback.stamp);
}

bool Troupe::allows(const effect::Param& param, const Inputs& inputs) const {
  return std::ranges::none_of(programs_, [&](const auto& layer) {
    return layer->reads(param) && Demand::of(*layer, inputs).is_past_limit(*layer);
  });
}

void Troupe::param_changed(const effect::Param& param) {
  ++playback.stamp;
  for (std::size_t i = 0; i < programs_.size(); ++i) {
    if (programs_[i]->reads(param)) players_[i].params_changed();
  }
}

void Troupe::burst(std::uint32_t count, std::optional<std::size_t> layer, const Transform& place) {
  const Ticks now = playback.now;
  const std::uint32_t stamp = playback.stamp + 1;
  playback.last_burst = stamp;
  playback.stamp += 2;
  Path& path = playback.path;
  const bool on_its_way = !path.is_at(place);
  if (on_its_way) {
    // The burst gets a leg of its own, and the path then goes on from where it was.
    const Transform before = path.place();
    path.jump(place, now, stamp);
    path.jump(before, now, stamp + 1);
  }
  for (std::size_t i = 0; i < programs_.size(); ++i) {
    if (layer.value_or(i) == i) {
      players_[i].emitter().burst(now, count, stamp);
    } else if (on_its_way) {
      players_[i].emitter().mark(now, stamp + 1);
    }
  }
}

void Troupe::stop() {
  for (Player& player : players()) player.emitter().stop(playback.now);
}

void Troupe::set_density(double density) {
  if (density == playback.density) return;
  playback.density = density;
  for (Player& player : players()) player.emitter().set_density(playback.now, density);
}

void Troupe::shift(Vec3 offset) {
  playback.path.shift(offset);
  playback.here.shift(offset);
}

bool Troupe::is_over() const {
  return std::ranges::all_of(std::span(players_).first(programs_.size()), [](const Player& player) {
    return player.emitter().done() && player.emitter().empty();
  });
}

}  // namespace virga::particles
