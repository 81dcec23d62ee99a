// From the grid back to the particles.
#pragma once

#include "liquid/flow/step.hpp"

namespace virga::liquid {

/// What to add to the place and to the velocity of each of a tile's motes. Either pair may be null.
struct Nudges {
  const float *x = nullptr, *y = nullptr, *vx = nullptr, *vy = nullptr;
};

/// Writes where each of a tile's motes is bound for, and its new velocity. `moved` may be overrun.
/// Returns the longest path along either axis.
float gather_tile(const Step& step, std::size_t tile, const Nudges& nudges, Mote* moved);

}  // namespace virga::liquid
