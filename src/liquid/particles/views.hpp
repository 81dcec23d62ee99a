// The arrays that a host reads, in the roster's order. Each is built when it is asked for.
#pragma once

#include "base/memory.hpp"

#include "liquid/body.hpp"
#include "liquid/buffer.hpp"
#include "virga/liquid/particles.hpp"

namespace virga::liquid {

struct State;

template <class T>
struct View {
  Array<T> items;
  bool fresh = false;
};

/// A particle that a tap poured in the last tick. Until then it is shown at the tap's mouth.
struct Birth {
  ParticleId particle{};
  float fraction = 0;  ///< Of the tick, at which it was due.
};

struct Views {
  /// What `Roster::previous` holds.
  enum class Past : std::uint8_t { Nothing, Present, Earlier };

  View<Vec2> positions, shown, velocities;
  View<SubstanceId> substances;
  float shown_fraction = 1;  ///< The one that `shown` was built for.
  Past past = Past::Nothing;
  Array<Birth> births;  ///< Oldest first.
  Array<Frame> frames;  ///< Where the bodies stood as the last tick began.

  void moved() { positions.fresh = shown.fresh = velocities.fresh = false; }
  /// Particles have come or gone.
  void changed() {
    moved();
    substances.fresh = false;
  }

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(positions.items, shown.items, velocities.items, substances.items, births,
                    frames);
  }
};

/// Before a tick. `keep` says whether the host may look back into it.
void views_before_tick(State& state, bool keep);
void views_after_tick(State& state);

}  // namespace virga::liquid
