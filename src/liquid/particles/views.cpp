#include "liquid/particles/views.hpp"

#include "liquid/flow/places.hpp"
#include "liquid/particles/lookup.hpp"

namespace virga::liquid {
namespace {

template <class T>
T* room_for_all(const State& state, Array<T>& column) {
  make_room(column, state.roster.size());
  column.resize(state.roster.size());
  return column.data();
}

/// `write(items)` puts each particle's item at its index.
template <class T, class Write>
std::span<const T> refresh(State& state, View<T>& view, const Write& write) {
  close_gaps(state);
  if (!view.fresh) write(room_for_all(state, view.items));
  view.fresh = true;
  return view.items;
}

/// Does not build `Views::positions`, whose memory a host that only draws is thus spared.
void write_positions(State& state, Array<Vec2>& column) {
  const View<Vec2>& positions = state.views.positions;
  if (!positions.fresh) return write_places(state.swarm, state.scale, room_for_all(state, column));
  make_room(column, positions.items.size());
  column.assign(positions.items.begin(), positions.items.end());
}

Vec2 between(Vec2 from, Vec2 to, float fraction) { return from + (to - from) * fraction; }

/// Moves the present positions back towards the previous ones.
void look_back(const State& state, float fraction, std::span<Vec2> shown) {
  const std::span<const Vec2> before = state.roster.previous;
  const auto blend = [&](std::size_t i, float by) { shown[i] = between(before[i], shown[i], by); };
  std::size_t next = 0;
  for (const Birth& birth : state.views.births) {
    const auto newborn = state.roster.find(birth.particle);
    if (!newborn) continue;
    for (; next < *newborn; ++next) blend(next, fraction);
    const float lived = fraction - birth.fraction;
    blend(*newborn, lived > 0 ? lived / (1 - birth.fraction) : 0);
    next = *newborn + 1;
  }
  for (; next < shown.size(); ++next) blend(next, fraction);
}

}  // namespace

void views_before_tick(State& state, bool keep) {
  Views& views = state.views;
  Array<Vec2>& previous = state.roster.previous;
  views.births.clear();
  views.frames.clear();
  for (const Body& body : state.solids.bodies) {
    if (keep) views.frames.push_back(body.frame);
  }
  if (views.past == Views::Past::Present) return;
  previous.clear();
  if (keep) write_positions(state, previous);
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
  const MemoryScope memory(state_->def.allocator);
  close_gaps(*state_);
  return state_->roster.ids;
}

std::span<const std::uint32_t> Liquid::colors() const {
  const MemoryScope memory(state_->def.allocator);
  close_gaps(*state_);
  return state_->roster.colors;
}

std::span<const Vec2> Liquid::positions() const {
  const MemoryScope memory(state_->def.allocator);
  return refresh(*state_, state_->views.positions,
                 [this](Vec2* places) { write_places(state_->swarm, state_->scale, places); });
}

std::span<const Vec2> Liquid::shown_positions() const {
  const MemoryScope memory(state_->def.allocator);
  Views& views = state_->views;
  const float fraction = views.past == Views::Past::Earlier ? state_->clock.fraction : 1;
  if (views.shown.fresh && views.shown_fraction == fraction) return views.shown.items;
  if (views.positions.fresh && fraction == 1) return views.positions.items;
  close_gaps(*state_);
  write_positions(*state_, views.shown.items);
  if (fraction < 1) look_back(*state_, fraction, views.shown.items);
  views.shown.fresh = true;
  views.shown_fraction = fraction;
  return views.shown.items;
}

std::span<const Vec2> Liquid::velocities() const {
  const MemoryScope memory(state_->def.allocator);
  return refresh(*state_, state_->views.velocities, [this](Vec2* velocities) {
    state_->swarm.each([velocities, scale = state_->scale](const Ref& ref) {
      velocities[ref.tag->index()] = scale.host_velocity(ref.velocity());
    });
  });
}

std::span<const SubstanceId> Liquid::particle_substances() const {
  const MemoryScope memory(state_->def.allocator);
  return refresh(*state_, state_->views.substances, [this](SubstanceId* substances) {
    state_->swarm.each(
        [substances](const Ref& ref) { substances[ref.tag->index()] = ref.tag->substance(); });
  });
}

}  // namespace virga::liquid
