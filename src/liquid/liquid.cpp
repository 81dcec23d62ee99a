// Makes a liquid, and describes it as a whole.
#include "virga/liquid.hpp"

#include <bit>

#include "base/hash.hpp"
#include "liquid/particles/checks.hpp"
#include "liquid/state.hpp"

namespace virga::liquid {
namespace {

std::uint64_t bits_of(float a, float b) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(a)} << 32 | std::bit_cast<std::uint32_t>(b);
}

std::uint64_t hash_of(const Roster& roster, const Ref& ref) {
  const std::uint32_t index = ref.tag->index();
  const auto tile = [](double origin) { return std::bit_cast<std::uint64_t>(origin); };
  std::uint64_t hash = scramble(static_cast<std::uint64_t>(roster.ids[index]));
  for (const std::uint64_t word :
       {tile(ref.origin.x), tile(ref.origin.y), bits_of(ref.mote->x, ref.mote->y),
        bits_of(ref.mote->vx, ref.mote->vy),
        std::uint64_t{roster.colors[index]} << 32 | (ref.tag->bits & Tag::kSubstance),
        std::uint64_t{Roster::get(roster.groups, index)} << 32 |
            Roster::get(roster.expiries, index),
        Roster::get(roster.users, index)}) {
    hash = scramble(hash + word);
  }
  return hash;
}

}  // namespace

Status define(State& state, const LiquidDef& def) {
  if (Status status = check(def); !status) return status;
  state.def = def;
  const Point origin = state.scale.origin;
  state.scale = scale_for(def);
  state.scale.origin = origin;
  if (!def.bounds) return {};
  auto region = Region::of(*def.bounds, state.scale);
  if (!region) return Error{"'bounds': " + region.error().message};
  state.bounds = *std::move(region);
  return {};
}

Liquid::Liquid(std::unique_ptr<State> state) : state_(std::move(state)) {}
Liquid::Liquid(Liquid&& other) noexcept = default;
Liquid& Liquid::operator=(Liquid&& other) noexcept = default;
Liquid::~Liquid() = default;

Result<Liquid> Liquid::create(const LiquidDef& def) {
  const MemoryScope memory(def.allocator);
  auto state = std::make_unique<State>();
  if (const Status status = define(*state, def); !status) return status.error();
  state->substances.assign(builtin_substances().begin(), builtin_substances().end());
  return Liquid(std::move(state));
}

const LiquidDef& Liquid::def() const { return state_->def; }

Status Liquid::set_gravity(Vec2 gravity) {
  if (gravity == state_->def.gravity) return {};
  LiquidDef def = state_->def;
  def.gravity = gravity;
  if (Status status = check(def); !status) return status;
  state_->def = def;
  for (Tile& tile : state_->swarm.tiles) state_->swarm.wake(tile);
  return {};
}

Statistics Liquid::statistics() const {
  const State& state = *state_;
  const Swarm& swarm = state.swarm;
  const std::size_t bytes =
      sizeof(State) + bytes_of(state.substances, state.contacts, swarm.tiles, swarm.arrivals) +
      swarm.motes.bytes() + swarm.tags.bytes() + state.roster.bytes() + state.solids.bytes() +
      state.blobs.bytes() + state.solver.bytes() + state.directory.bytes() + state.views.bytes() +
      state.groups.bytes() + state.plumbing.bytes() + state.reactions.bytes() +
      state.removals.bytes() + state.reacted.bytes();
  return {state.solver.awake(), state.solver.iterations(), bytes};
}

std::uint64_t Liquid::hash() const {
  // A sum, since the order in which particles are stored is no part of what they are.
  std::uint64_t sum = 0;
  state_->swarm.each([&](const Ref& ref) { sum += hash_of(state_->roster, ref); });
  return hash_with(sum, state_->roster.count());
}

}  // namespace virga::liquid
