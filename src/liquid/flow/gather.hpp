// From the grid back to the particles.
#pragma once

#include "liquid/flow/step.hpp"

namespace virga::liquid {

/// Writes where each of a tile's motes is bound for, and its new velocity. `moved` may be overrun.
void gather_tile(const Step& step, std::size_t tile, Mote* moved);

}  // namespace virga::liquid
