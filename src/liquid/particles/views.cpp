#include "liquid/particles/views.hpp"

#include "liquid/particles/lookup.hpp"

namespace virga::liquid {
namespace {

/// `reader(origin)` gives the function that reads the motes and tags of the tile at `origin`.
template <class T, class MakeReader>
std::span<const T> refresh(State& state, View<T>& view, const MakeReader& reader) {
  close_gaps(state);
  if (view.fresh) return view.items;
  make_room(view.items, state.roster.size());
  view.items.resize(state.roster.size());
  T* const items = view.items.data();
  const Swarm& swarm = state.swarm;
  for (const Tile& tile : swarm.tiles) {
    const auto read = reader(tile.key.origin());
    const Mote* const motes = &swarm.motes[tile.begin];
    const Tag* const tags = &swarm.tags[tile.begin];
    for (std::uint32_t i = 0, count = tile.count(); i < count; ++i) {
      const Tag tag = tags[i];
      if (!tag.gone()) items[tag.index()] = read(motes[i], tag);
    }
  }
  for (const auto& [key, mote, tag] : swarm.arrivals) {
    if (!tag.gone()) items[tag.index()] = reader(key.origin())(mote, tag);
  }
  view.fresh = true;
  return view.items;
}

std::span<const Vec2> positions_of(State& state) {
  return refresh(state, state.views.positions, [&state](Point origin) {
    return [origin, scale = state.scale](const Mote& mote, Tag) {
      return scale.host_place(origin + Point{mote.x, mote.y});
    };
  });
}

Vec2 between(Vec2 from, Vec2 to, float fraction) { return from + (to - from) * fraction; }

void interpolate(State& state, std::span<const Vec2> now, std::vector<Vec2>& shown) {
  const std::span<const Vec2> before = state.roster.previous;
  const float fraction = state.clock.fraction;
  make_room(shown, now.size());
  shown.resize(now.size());
  for (std::size_t i = 0; i < now.size(); ++i) shown[i] = between(before[i], now[i], fraction);
  for (const Birth& birth : state.views.births) {
    if (const auto i = state.roster.find(birth.particle)) {
      const float lived = fraction - birth.fraction;
      shown[*i] = between(before[*i], now[*i], lived > 0 ? lived / (1 - birth.fraction) : 0);
    }
  }
}

}  // namespace

void views_before_tick(State& state, bool keep) {
  Views& views = state.views;
  std::vector<Vec2>& previous = state.roster.previous;
  views.births.clear();
  if (views.past == Views::Past::Present) return;
  previous.clear();
  if (keep) {
    const auto now = positions_of(state);
    make_room(previous, now.size());
    previous.assign(now.begin(), now.end());
  }
  views.past = keep ? Views::Past::Present : Views::Past::Nothing;
}

void views_after_tick(State& state) {
  Views& views = state.views;
  if (state.solver.awake() == 0 && views.births.empty()) return;
  views.moved();
  if (views.past == Views::Past::Present) views.past = Views::Past::Earlier;
}

std::size_t Liquid::count() const { return state_->roster.count(); }

std::span<const ParticleId> Liquid::ids() const {
  close_gaps(*state_);
  return state_->roster.ids;
}

std::span<const std::uint32_t> Liquid::colors() const {
  close_gaps(*state_);
  return state_->roster.colors;
}

std::span<const Vec2> Liquid::positions() const { return positions_of(*state_); }

std::span<const Vec2> Liquid::shown_positions() const {
  Views& views = state_->views;
  const auto now = positions();
  if (state_->clock.fraction == 1 || views.past != Views::Past::Earlier) return now;
  if (!views.shown.fresh) interpolate(*state_, now, views.shown.items);
  views.shown.fresh = true;
  return views.shown.items;
}

std::span<const Vec2> Liquid::velocities() const {
  return refresh(*state_, state_->views.velocities, [this](Point) {
    return [scale = state_->scale](const Mote& mote, Tag) {
      return scale.host_velocity({mote.vx, mote.vy});
    };
  });
}

std::span<const SubstanceId> Liquid::particle_substances() const {
  return refresh(*state_, state_->views.substances,
                 [](Point) { return [](const Mote&, Tag tag) { return tag.substance(); }; });
}

}  // namespace virga::liquid
