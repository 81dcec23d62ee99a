// Turns the host's seconds into whole ticks.
#pragma once

#include <algorithm>

#include "particles/ticks.hpp"

namespace virga::world {

struct Clock {
  particles::Ticks now = 0;
  double carried = 0;  ///< The part of a tick that is left over.

  /// Moves on, and returns by how many ticks.
  particles::Ticks advance(double seconds) {
    const double wanted = seconds * particles::kSecond;
    const auto ticks = static_cast<particles::Ticks>(std::max(wanted + carried + 0.5, 0.0));
    // A frame that is a whole number of ticks, but for rounding, carries nothing over.
    const double rest = wanted - static_cast<double>(ticks);
    if (std::abs(rest) > 1e-6) carried += rest;
    now += ticks;
    return ticks;
  }
};

}  // namespace virga::world
