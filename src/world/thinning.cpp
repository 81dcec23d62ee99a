// The calls that thin a world's emission.
#include "base/text.hpp"
#include "world/state.hpp"

namespace virga {

void world::State::review_budget(double seconds) {
  budget.begin(seconds);
  double opening = 0;
  each_as_it_is(
      [&](Instance& it) { opening += instances.peek_in_time(it.id)->claim(budget, seconds); });
  budget.settle();
  const double density = budget.density(), brake = budget.brake(opening);
  each_as_it_is([&](Instance& it) {
    if (!it.act(0).keeps_to(density)) instances.wake(it.id);
    it.follow_budget(density, brake);
  });
}

Status World::set_quality(float quality) {
  if (!(quality >= 0 && quality <= 1)) {
    return Error{join("a 'quality' must be from 0 to 1, but is ", quality)};
  }
  const MemoryScope memory(state_->def.allocator);
  const double before = state_->budget.density();
  state_->budget.set_quality(quality);
  const double density = state_->budget.density();
  if (density != before) state_->each_instance([&](world::Instance& it) { it.thin(density); });
  return {};
}

Status World::set_budget(std::optional<std::uint64_t> particles) {
  const MemoryScope memory(state_->def.allocator);
  const bool had_limit = state_->budget.has_limit();
  state_->budget.set_limit(particles);
  if (particles || !had_limit) return {};
  state_->each_instance([this](world::Instance& it) { it.thin(state_->budget.density()); });
  return {};
}

}  // namespace virga
