// One particle against the walls near it.
#pragma once

#include "liquid/flow/sweep.hpp"

namespace virga::liquid {

/// Moves the end of a mote's path, `moved`, to where it crosses none of `sweeper.walls` and is
/// clear of them, and takes from its velocity what they stop.
void slide(const Step& step, const Tile& tile, std::uint32_t mote, Mote& moved, Sweeper& sweeper);

}  // namespace virga::liquid
