// What an act claims of the world's budget, and how it is thinned.
#include "base/vectors.hpp"
#include "world/act.hpp"

namespace virga::world {

void Act::thin(double density, bool begun) {
  if (density == troupe_.playback.density) return;
  if (begun && !waiting_) return troupe_.set_density(density);
  troupe_.playback.density = density;
  reopen();
}

const Load& Act::load(std::size_t layer) {
  if (!retuned_) return part_->loads[layer];
  while (loads_.size() <= layer) {
    loads_.push_back(Load::of(*part_->layers[loads_.size()], troupe_.playback.inputs));
  }
  return loads_[layer];
}

double Act::claim(Budget& budget, Ticks from, Ticks to, bool begun) {
  const Timing& timing = part_->timing;
  opening_ = waiting_ ? to >= timing.start && !stopped_ : !begun;
  if (waiting_ && !opening_) return 0;
  const double age = particles::to_seconds(from - timing.start);
  const std::span<particles::Player> all = players();
  double bursts = 0, life = 0;
  bool measured = false;
  for (std::size_t layer = 0; layer < all.size(); ++layer) {
    const Load& own = load(layer);
    life = std::max(life, own.life);
    if (own.per_speed > 0 && !std::exchange(measured, true) && to > from) {
      // Smoothed, so that one long stride counts for little more than it emits.
      const Transform &before = troupe_.playback.path.place(), &after = told.stand.place;
      const double seconds = particles::to_seconds(to - from);
      const double speed = length(after.position - before.position) / (after.scale * seconds);
      speed_ += (speed - speed_) * std::min(8 * seconds / own.life, 1.0);
    }
    if (all[layer].is_over()) continue;
    budget.add(own.per_speed > 0 ? Claim::of(own.claim.count + own.per_speed * speed_, own.quota)
                                 : own.claim);
    if (age < own.life) bursts += own.bursts;
  }
  if (age >= life) brake_ = 1;
  if (!opening_) budget.add_born(bursts, opened_at_);
  return opening_ ? bursts : 0;
}

void Act::follow_budget(double density, double brake, bool begun) {
  if (opening_) brake_ = brake;
  if (!waiting_ || opening_) thin(density * brake_, begun);
}

}  // namespace virga::world
