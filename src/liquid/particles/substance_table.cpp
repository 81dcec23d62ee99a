// The substances of one liquid.
#include "base/text.hpp"
#include "liquid/particles/checks.hpp"
#include "liquid/particles/life.hpp"
#include "liquid/particles/lookup.hpp"

namespace virga::liquid {
namespace {

std::optional<SubstanceId> named(const State& state, std::string_view name) {
  const auto found = std::ranges::find(state.substances, name, &Substance::name);
  if (found == state.substances.end()) return std::nullopt;
  return static_cast<SubstanceId>(found - state.substances.begin());
}

Error name_taken(const Substance& substance) {
  return {join("another substance already has the 'name' ", quote(substance.name))};
}

}  // namespace

Result<SubstanceId> Liquid::add_substance(const Substance& substance) {
  const MemoryScope memory(state_->def.allocator);
  Array<Substance>& substances = state_->substances;
  if (const Status status = check(substance); !status) return status.error();
  if (const auto id = named(*state_, substance.name)) {
    if (substances[static_cast<std::size_t>(*id)] == substance) return *id;
    return name_taken(substance);
  }
  if (substances.size() == kMaxSubstances) {
    return Error{virga::join("there is no room for the substance ", quote(substance.name),
                             ": the limit is ", kMaxSubstances)};
  }
  substances.push_back(substance);
  return static_cast<SubstanceId>(substances.size() - 1);
}

Status Liquid::redefine(SubstanceId id, const Substance& substance) {
  const MemoryScope memory(state_->def.allocator);
  State& state = *state_;
  Status status = all_of({check_substance(state, "id", id), check(substance)});
  if (!status) return status;
  if (named(state, substance.name).value_or(id) != id) return name_taken(substance);
  Substance& old = state.substances[static_cast<std::size_t>(id)];
  if (old == substance) return {};
  settle(state);
  state.blobs.stale = state.blobs.stale || old.form != Form::Fluid || substance.form != Form::Fluid;
  for (Tile& tile : state.swarm.tiles) {
    if (!tile.substances.has(id)) continue;
    state.swarm.wake(tile.key.bounds());
    if (substance.form != Form::Fixed) continue;
    each_in_tile(state.swarm, tile, tile.key.bounds(), [&](const Ref& ref) {
      if (ref.tag->substance() == id) propel(state, ref, {});
    });
  }
  old = substance;
  return {};
}

Result<SubstanceId> Liquid::find_substance(std::string_view name) const {
  if (const auto id = named(*state_, name)) return *id;
  Array<std::string_view> names;
  for (const Substance& substance : state_->substances) names.emplace_back(substance.name);
  return Error{virga::join("there is no substance ", quote(name), suggestion(name, names))};
}

std::span<const Substance> Liquid::substances() const { return state_->substances; }

}  // namespace virga::liquid
