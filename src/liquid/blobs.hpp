// Particles that are bound: elastic and rigid blobs, and fixed walls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "liquid/swarm.hpp"

namespace virga::liquid {

struct State;

class Blobs {
 public:
  /// Set when a particle whose form is or was not `Fluid` comes, goes, or changes its substance or
  /// group, and when such a substance is redefined.
  bool stale = false;

  /// Brings blobs and walls up to date. The swarm is settled.
  void prepare(State& /*state*/) { stale = false; }
  /// Whether `constrain` has anything to do.
  [[nodiscard]] bool any() const { return false; }
  /// `moved[i]` is where `swarm.motes[i]` is bound for in this step, relative to the same tile,
  /// with its new velocity. Corrects both for the particles of blobs; solids are swept afterwards.
  void constrain(State& /*state*/, std::span<Mote> /*moved*/) {}
  /// The roster has closed its gaps: the particle at `i` is now at `to[i]`, or gone if that is ~0.
  void renumber(std::span<const std::uint32_t> /*to*/) {}
  [[nodiscard]] std::size_t bytes() const { return 0; }
};

}  // namespace virga::liquid
