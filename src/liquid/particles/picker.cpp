#include "liquid/particles/picker.hpp"

#include "liquid/particles/checks.hpp"

namespace virga::liquid {

Status Picker::aim(Everything /*all*/) { return {}; }

Status Picker::aim(GroupId group) {
  if (!state_->groups.has(group)) return stale("group", "group");
  indices_ = state_->groups.members(state_->roster, group);
  return {};
}

Status Picker::aim(ParticleId particle) {
  const Status status = aim(std::span<const ParticleId>(&particle, 1));
  return indices_->empty() ? stale("particle", "particle") : status;
}

Status Picker::aim(std::span<const ParticleId> particles) {
  Array<std::uint32_t>& picked = state_->directory.picked;
  picked.clear();
  for (const ParticleId particle : particles) {
    if (const auto index = state_->roster.find(particle)) picked.push_back(*index);
  }
  sort_distinct(picked);
  indices_ = picked;
  return {};
}

template <class Form>
Status Picker::aim(const Form& shape) {
  auto region = Region::of(shape, state_->scale);
  if (!region) return region.error();
  region_ = *std::move(region);
  return {};
}

template <class Form>
Status Picker::aim(const Form* shape) {
  return shape != nullptr ? aim(*shape) : Error{"a selection's 'where' must not be null"};
}

Result<Picker> Picker::of(State& state, const Selection& which) {
  Picker picker(state);
  const Status status =
      all_of({check_not_negative("older_than", which.older_than),
              std::visit([&picker](const auto& where) { return picker.aim(where); }, which.where)});
  if (!status) return status.error();
  picker.substances_ = which.substances;
  // An age that `Liquid::particle` gives is rounded to a float, and still counts.
  const double ticks = std::ceil(which.older_than / state.def.tick * (1 - 1e-7));
  if (ticks <= static_cast<double>(state.ticks)) {
    picker.first_too_young_ =
        state.roster.first_born_after(state.ticks - static_cast<std::uint64_t>(ticks));
  }
  return picker;
}

void Picker::fix_order() {
  if (indices_) return;
  bool unsorted = false;
  each_arrival(state_->swarm, [&](const Ref& ref) {
    unsorted = unsorted || !region_ || region_->holds(ref.position());
  });
  if (unsorted) settle(*state_);
}

}  // namespace virga::liquid
