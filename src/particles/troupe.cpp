#include "particles/troupe.hpp"

#include <tuple>

#include "particles/demand.hpp"

namespace virga::particles {

struct Troupe::Saved {
  Playback playback;
  Array<Player::Saved> players;
};

template <class Visit>
void Troupe::each_emitter(const Visit& visit) {
  for (std::size_t i = 0; i < programs_.size(); ++i) {
    if (Emitter* emitter = players_[i].own_emitter()) visit(*emitter, i);
  }
}

void Troupe::assign(Programs programs, Evaluator& evaluator) {
  end();
  programs_ = programs;
  evaluator_ = &evaluator;
  if (players_.size() < programs.size()) players_.resize(programs.size());
  linked_ =
      std::ranges::any_of(programs, [](const auto& layer) { return layer->layer().reports.any(); });
  has_local_ =
      std::ranges::any_of(programs, [](const auto& layer) { return layer->layer().local; });
  order_.clear();
  const auto add_children_of = [&](const Program* parent) {
    for (std::size_t i = 0; i < programs.size(); ++i) {
      if (programs[i]->parent() == parent) order_.push_back(i);
    }
  };
  add_children_of(nullptr);
  for (std::size_t next = 0; next < order_.size() && order_.size() < programs.size(); ++next) {
    add_children_of(programs[order_[next]].get());
  }
}

void Troupe::restart(const Transform& place) {
  playback.stamp = playback.last_burst = 0;
  playback.teleports.reset(0);
  playback.teleports.add(kLongAgo, 0);
  playback.path.reset(place);
  aim(place);
  replay();
}

void Troupe::replay() {
  playback.path.restamp(playback.stamp);
  for (const std::size_t i : order_) {
    Player* parent = nullptr;
    for (std::size_t k = 0; linked_ && k < programs_.size(); ++k) {
      if (programs_[k].get() == programs_[i]->parent()) parent = &players_[k];
    }
    players_[i].link(*programs_[i], playback, parent);
  }
  if (linked_) plan_memory(0);
  for (const std::size_t i : order_) players_[i].restart();
  for (const std::size_t i : order_) players_[i].catch_up(*evaluator_);
  incidents_.clear();
  if (linked_) report(playback.now);
}

void Troupe::plan_memory(Ticks ticks) {
  for (Player& player : players()) player.plan_memory(to_seconds(ticks));
  for (std::size_t i = order_.size(); i-- > 0;) players_[order_[i]].bequeath_memory();
}

// Steps tell of their incidents only when they are whole. The other layers then wait for them, so
// that the order is the same at any frame rate.
void Troupe::report(Ticks from) {
  Ticks to = playback.now;
  if (std::ranges::any_of(players(), &Player::reports_by_steps)) {
    from = programs_[0]->schedule().cell_start(from, kStep);
    to = programs_[0]->schedule().cell_start(to, kStep);
  }
  incidents_.clear();
  for (std::uint32_t layer = 0; layer < programs_.size(); ++layer) {
    const std::size_t before = incidents_.size();
    players_[layer].report(from, to, *evaluator_, incidents_);
    for (Incident& incident : std::span(incidents_).subspan(before)) incident.layer = layer;
  }
  std::ranges::sort(incidents_, {}, [](const Incident& x) {
    return std::tuple(x.time, x.layer, x.id, !x.collision);
  });
  plan_memory(0);
  for (Player& player : players()) player.forget();
}

std::shared_ptr<const Troupe::Saved> Troupe::save() const {
  Saved saved{playback, {}};
  for (std::size_t i = 0; i < programs_.size(); ++i) saved.players.push_back(players_[i].save());
  return std::make_shared<const Saved>(std::move(saved));
}

void Troupe::restore(const Saved& saved) {
  playback = saved.playback;
  playback.path.interrupt();
  for (std::size_t i = 0; i < programs_.size(); ++i) players_[i].restore(saved.players[i]);
  incidents_.clear();
}

void Troupe::end() {
  for (Player& player : players_) player.end();
}

void Troupe::advance(Ticks ticks, const Transform& place) {
  const Ticks from = playback.now;
  playback.now += ticks;
  const double speed = playback.path.travel(place, from, playback.now);
  const Ticks reported = std::min(ticks, kLongestReported);
  if (linked_) plan_memory(reported);
  for (const std::size_t i : order_) players_[i].advance(from, speed);
  for (const std::size_t i : order_) players_[i].catch_up(*evaluator_);
  if (linked_) report(playback.now - reported);
  const Ticks needed = oldest();
  playback.path.forget(needed, playback.now);
  playback.teleports.forget(needed);
}

void Troupe::idle(Ticks now) {
  playback.now = now;
  each_emitter([now](Emitter& emitter, std::size_t /*layer*/) { emitter.idle(now); });
}

Ticks Troupe::oldest() const {
  Ticks time = playback.now;
  for (std::size_t i = 0; i < programs_.size(); ++i) time = std::min(time, players_[i].oldest());
  return time;
}

void Troupe::teleport(const Transform& place) {
  if (playback.teleports.last_mark().time < playback.now) playback.teleports.add(playback.now, 0);
  playback.path.drop_unused(playback.now, playback.last_burst);
  playback.path.jump(place, playback.now, ++playback.stamp);
  each_emitter([this](Emitter& emitter, std::size_t /*layer*/) {
    emitter.end_strand(playback.now);
    emitter.mark(playback.now, playback.stamp);
  });
}

bool Troupe::allows(const effect::Param& param, const Inputs& inputs) const {
  return std::ranges::none_of(programs_, [&](const auto& layer) {
    return layer->reads(param) && Demand::of(*layer, inputs).is_past_limit(*layer);
  });
}

void Troupe::param_changed(const effect::Param& param) {
  ++playback.stamp;
  for (std::size_t i = 0; i < programs_.size(); ++i) {
    if (!programs_[i]->reads(param)) continue;
    players_[i].params_changed();
    // A run's founders all have the same number of children.
    if (Emitter* founders = players_[i].founders()) founders->mark(playback.now, playback.stamp);
  }
}

void Troupe::burst(std::uint32_t count, std::optional<std::size_t> layer, const Transform& place) {
  const Ticks now = playback.now;
  const std::uint32_t stamp = playback.stamp + 1;
  playback.last_burst = stamp;
  playback.stamp += 2;
  Path& path = playback.path;
  const bool on_its_way = !path.is_at(place);
  // The burst gets a leg of its own, and the path then goes on from where it was.
  if (on_its_way) path.detour(place, now, stamp);
  each_emitter([&](Emitter& emitter, std::size_t i) {
    if (layer.value_or(i) == i) {
      emitter.burst(now, count, stamp);
    } else if (on_its_way) {
      emitter.mark(now, stamp + 1);
    }
  });
  for (const std::size_t i : order_) players_[i].foresee(*evaluator_);
}

void Troupe::stop() {
  each_emitter([this](Emitter& emitter, std::size_t /*layer*/) { emitter.stop(playback.now); });
}

void Troupe::set_density(double density) {
  if (density == playback.density) return;
  playback.density = density;
  each_emitter(
      [&](Emitter& emitter, std::size_t /*layer*/) { emitter.set_density(playback.now, density); });
}

void Troupe::shift(Vec3 offset) {
  playback.path.shift(offset);
  if (has_local_) playback.here.shift(offset);
  playback.origin = playback.origin + offset;
  for (Player& player : players()) player.shift(offset);
}

bool Troupe::is_over() const {
  return std::ranges::all_of(std::span(players_).first(programs_.size()), &Player::is_over);
}

}  // namespace virga::particles
