// How particles come, change and go. These keep the roster, the swarm and their indexes in step.
#pragma once

#include <span>

#include "liquid/state.hpp"

namespace virga::liquid {

/// Four bytes, red lowest.
std::uint32_t pack(Color color);
Color unpack(std::uint32_t color);

/// Slowed to the speed limit, in the same direction.
Vec2 limited(Point velocity);

/// How many new particles the cap allows.
std::uint32_t room(const State& state);

/// Makes particles. Until `place` has been called for each, nothing else may touch the liquid.
class Brood {
 public:
  /// `count` is at most `room`. Displaces the oldest, if it must. `born` is a tick.
  Brood(State& state, const Stuff& stuff, std::uint32_t count, std::uint64_t born);

  /// `from` is where it is shown to have been before the last tick.
  ParticleId place(Point position, Vec2 velocity, Point from);

 private:
  State& state_;
  SubstanceId substance_;
  std::uint32_t next_ = 0;
};

/// The value for `Roster::expiries` of a life that starts at the end of the tick `from`.
std::uint32_t schedule_expiry(State& state, std::uint64_t from, float seconds);

void remove(State& state, const Ref& ref, Cause cause, DrainId drain = {});
/// Returns whether that is a change.
bool transmute(State& state, const Ref& ref, SubstanceId substance);
void regroup(State& state, const Ref& ref, GroupId group);
/// Leaves a fixed particle alone, and returns false for it.
bool propel(State& state, const Ref& ref, Point velocity);
/// Wakes the liquid at and around a particle.
void disturb(State& state, const Ref& ref);

}  // namespace virga::liquid
