// Shifts the host's origin. Nothing moves on the grid: only what is kept in host units changes.
#include "liquid/particles/checks.hpp"
#include "liquid/state.hpp"

namespace virga::liquid {
namespace {

void shift_shape(Shape& shape, Vec2 origin) {
  const auto shift = [origin](auto& it) {
    if constexpr (requires { it.center; }) {
      it.center = it.center - origin;
    } else if constexpr (requires { it.points; }) {
      for (Vec2& point : it.points) point = point - origin;
    } else {
      it.a = it.a - origin;
      it.b = it.b - origin;
    }
  };
  std::visit(shift, shape);
}

/// Regions are made anew from the rounded shapes, as they would be from a snapshot.
template <class Store>
void shift_regions(const State& state, Store& fixtures, Vec2 origin) {
  fixtures.each([&](auto /*id*/, auto& fixture) {
    auto def = fixture.def;
    shift_shape(def.shape, origin);
    (void)define(state, fixture, def);
  });
}

}  // namespace

Status Liquid::shift_origin(Vec2 origin) {
  State& state = *state_;
  if (Status status = check_place(state, "origin", origin); !status) return status;
  const MemoryScope memory(state.def.allocator);
  state.scale.origin = state.scale.place(origin);
  const auto shift = [origin](Vec2& position) { position = position - origin; };
  if (state.def.bounds) {
    shift(state.def.bounds->center);
    if (auto region = Region::of(*state.def.bounds, state.scale)) state.bounds = *std::move(region);
  }
  state.plumbing.taps.each([&](TapId /*id*/, Tap& tap) { shift(tap.def.position); });
  shift_regions(state, state.plumbing.drains, origin);
  shift_regions(state, state.plumbing.pumps, origin);

  std::ranges::for_each(state.roster.previous, shift);
  state.views.moved();
  for (ContactEvent& event : state.contacts) shift(event.point);
  const auto shift_events = [&](auto& journal) {
    for (auto& event : journal.gathered) shift(event.position);
    for (auto& event : journal.published) shift(event.position);
  };
  shift_events(state.removals);
  shift_events(state.reacted);
  return {};
}

}  // namespace virga::liquid
