// Visits the particles of a `Selection`.
#pragma once

#include "liquid/particles/lookup.hpp"

namespace virga::liquid {

class Picker {
 public:
  /// Valid until the next is made, or until particles are added or sorted.
  static Result<Picker> of(State& state, const Selection& which);

  /// Makes the order of `each` independent of when the swarm was sorted, as sums of floats need.
  void fix_order();

  /// Calls `visit(Ref)`, which may change or remove the particle, once for each.
  template <class Visit>
  void each(const Visit& visit) const;

 private:
  explicit Picker(State& state) : state_(&state) {}

  Status aim(Everything all);
  Status aim(GroupId group);
  Status aim(ParticleId particle);
  Status aim(std::span<const ParticleId> particles);
  template <class Form>
  Status aim(const Form& shape);
  template <class Form>
  Status aim(const Form* shape);

  State* state_;
  // With neither, it takes all.
  std::optional<Region> region_;
  std::optional<std::span<const std::uint32_t>> indices_;
  Substances substances_;
  std::uint32_t first_too_young_ = 0;  ///< A roster index.
};

template <class Visit>
void Picker::each(const Visit& visit) const {
  Swarm& swarm = state_->swarm;
  const auto offer = [&](const Ref& ref) {
    if (substances_.has(ref.tag->substance()) && ref.tag->index() < first_too_young_ &&
        (!region_ || region_->holds(ref.position()))) {
      visit(ref);
    }
  };
  if (indices_) {
    for (const std::uint32_t index : *indices_) offer(locate(*state_, index));
    return;
  }
  constexpr double kFar = Bounds::kFar;
  const Bounds bounds = region_ ? region_->bounds() : Bounds{{-kFar, -kFar}, {kFar, kFar}};
  swarm.each_tile(bounds, [&](Tile& tile) {
    // A tile's substances are those of its last sort.
    if (swarm.stale || overlap(tile.substances, substances_)) {
      each_in_tile(swarm, tile, bounds, offer);
    }
  });
  each_arrival(swarm, offer);
}

}  // namespace virga::liquid
