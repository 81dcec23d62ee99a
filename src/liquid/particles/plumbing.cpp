#include "liquid/particles/plumbing.hpp"

#include "liquid/particles/checks.hpp"
#include "liquid/particles/life.hpp"
#include "liquid/particles/lookup.hpp"

namespace virga::liquid {
namespace {

template <class Fixture, class Def>
Status define_with_region(const State& state, Fixture& fixture, const Def& def) {
  auto region = Region::of(def.shape, state.scale);
  if (!region) return region.error();
  fixture.def = def;
  fixture.region = *std::move(region);
  return {};
}

template <class Fixture, class FixtureId, class Def>
Result<FixtureId> install(const State& state, Slots<Fixture, FixtureId>& slots, const Def& def) {
  Fixture fixture;
  if (const Status status = define(state, fixture, def); !status) return status.error();
  const auto [id, slot] = slots.add();
  slot = std::move(fixture);
  return id;
}

template <class Fixture, class FixtureId, class Def>
Status adjust(const State& state, Slots<Fixture, FixtureId>& slots, FixtureId id, const Def& def,
              const char* kind) {
  Fixture* const fixture = slots.find(id);
  return fixture != nullptr ? define(state, *fixture, def) : stale(kind, kind);
}

template <class Fixture, class FixtureId>
Status uninstall(Slots<Fixture, FixtureId>& slots, FixtureId id, const char* kind) {
  Fixture* const fixture = slots.find(id);
  if (fixture == nullptr) return stale(kind, kind);
  *fixture = {};
  slots.remove(id);
  return {};
}

/// Calls `visit(Ref)` for the particles that a drain or a pump acts on.
template <class Fixture, class Visit>
void each_caught(Swarm& swarm, const Fixture& fixture, const Visit& visit) {
  const Bounds& bounds = fixture.region.bounds();
  const Substances wanted = fixture.def.substances;
  swarm.each_tile(bounds, [&](Tile& tile) {
    if (!overlap(tile.substances, wanted)) return;
    each_in_tile(swarm, tile, bounds, [&](const Ref& ref) {
      if (wanted.has(ref.tag->substance()) && fixture.region.holds(ref.position())) visit(ref);
    });
  });
}

void run(State& state, const Pump& pump) {
  const Scale& scale = state.scale;
  if (pump.def.acceleration == Vec2{}) return;
  const Point gain = scale.offset(pump.def.acceleration) * (scale.step * scale.step * scale.steps);
  const Point way = unit(gain);
  const double most = length(gain);
  const double limit =
      pump.def.max_speed > 0 ? pump.def.max_speed * scale.step / scale.cell : Bounds::kFar;
  each_caught(state.swarm, pump, [&](const Ref& ref) {
    const Point velocity = wide(ref.velocity());
    const double boost = std::min(most, limit - dot(velocity, way));
    if (boost > 0) propel(state, ref, velocity + way * boost);
  });
}

std::size_t bytes_of_shape(const Shape& shape) {
  if (const auto* polygon = std::get_if<Polygon>(&shape)) return bytes_of(polygon->points);
  if (const auto* chain = std::get_if<Chain>(&shape)) return bytes_of(chain->points);
  return 0;
}

}  // namespace

std::size_t Plumbing::bytes() const {
  std::size_t bytes = taps.bytes() + drains.bytes() + pumps.bytes();
  const auto add = [&bytes](auto /*id*/, const auto& fixture) {
    bytes += fixture.region.bytes() + bytes_of_shape(fixture.def.shape);
  };
  drains.each(add);
  pumps.each(add);
  return bytes;
}

Status define(const State& state, Drain& drain, const DrainDef& def) {
  return define_with_region(state, drain, def);
}

Status define(const State& state, Pump& pump, const PumpDef& def) {
  const Status status = all_of({check_finite("acceleration", def.acceleration),
                                check_not_negative("max_speed", def.max_speed)});
  return status ? define_with_region(state, pump, def) : status;
}

void run_drains(State& state) {
  state.plumbing.drains.each([&state](DrainId id, Drain& drain) {
    each_caught(state.swarm, drain, [&](const Ref& ref) {
      ++drain.taken[static_cast<std::size_t>(ref.tag->substance())];
      remove(state, ref, Cause::Drained, id);
    });
  });
}

void run_pumps(State& state) {
  state.plumbing.pumps.each([&state](PumpId, const Pump& pump) { run(state, pump); });
}

Result<TapId> Liquid::add_tap(const TapDef& def) {
  const MemoryScope memory(state_->def.allocator);
  return install(*state_, state_->plumbing.taps, def);
}
Status Liquid::set_tap(TapId tap, const TapDef& def) {
  const MemoryScope memory(state_->def.allocator);
  return adjust(*state_, state_->plumbing.taps, tap, def, "tap");
}
Status Liquid::remove_tap(TapId tap) {
  const MemoryScope memory(state_->def.allocator);
  return uninstall(state_->plumbing.taps, tap, "tap");
}

Result<DrainId> Liquid::add_drain(const DrainDef& def) {
  const MemoryScope memory(state_->def.allocator);
  return install(*state_, state_->plumbing.drains, def);
}
Status Liquid::set_drain(DrainId drain, const DrainDef& def) {
  const MemoryScope memory(state_->def.allocator);
  return adjust(*state_, state_->plumbing.drains, drain, def, "drain");
}
Status Liquid::remove_drain(DrainId drain) {
  const MemoryScope memory(state_->def.allocator);
  return uninstall(state_->plumbing.drains, drain, "drain");
}

Result<std::uint64_t> Liquid::drained(DrainId drain, Substances substances) const {
  const Drain* const found = state_->plumbing.drains.find(drain);
  if (found == nullptr) return stale("drain", "drain");
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < kMaxSubstances; ++i) {
    if (substances.has(static_cast<SubstanceId>(i))) sum += found->taken[i];
  }
  return sum;
}

Result<PumpId> Liquid::add_pump(const PumpDef& def) {
  const MemoryScope memory(state_->def.allocator);
  return install(*state_, state_->plumbing.pumps, def);
}
Status Liquid::set_pump(PumpId pump, const PumpDef& def) {
  const MemoryScope memory(state_->def.allocator);
  return adjust(*state_, state_->plumbing.pumps, pump, def, "pump");
}
Status Liquid::remove_pump(PumpId pump) {
  const MemoryScope memory(state_->def.allocator);
  return uninstall(state_->plumbing.pumps, pump, "pump");
}

}  // namespace virga::liquid
