// Particles that are bound: elastic and rigid blobs, and fixed walls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "liquid/swarm.hpp"

namespace virga::liquid {

class Reader;
class Writer;
struct State;

class Blobs {
 public:
  /// Set when a particle whose form is or was not `Fluid` comes, goes, or changes its substance or
  /// group, and when such a substance is redefined.
  bool stale = false;

  Blobs();
  ~Blobs();
  Blobs& operator=(Blobs&& other) noexcept;

  /// Brings blobs and walls up to date. The swarm is settled.
  void prepare(State& state);
  /// Whether `constrain` has anything to do.
  [[nodiscard]] bool any() const;
  /// Before the grid takes in a step's velocities: adds to them what holds each blob together.
  /// `constrain` must follow.
  void brace(State& state);
  /// `moved[i]` is where `swarm.motes[i]` is bound for in this step, relative to the same tile,
  /// with its new velocity. Corrects both for the particles of blobs, and for the liquid that meets
  /// them; solids are swept afterwards.
  void constrain(State& state, std::span<Mote> moved);
  /// The roster has closed its gaps: the particle at `i` is now at `to[i]`, or gone if that is ~0.
  void renumber(std::span<const std::uint32_t> to);

  /// How many blobs there were in the last tick.
  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] std::size_t bytes() const;

  /// For snapshots. `state` owns these blobs, and has its substances and particles by then.
  void transfer(Writer& writer, const State& state) const;
  void transfer(Reader& reader, const State& state);

 private:
  struct Work;
  Owned<Work> work_;
};

}  // namespace virga::liquid
