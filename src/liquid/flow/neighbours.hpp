// Which tiles touch.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include "base/memory.hpp"

#include "liquid/swarm.hpp"

namespace virga::liquid {

/// The nine tiles about one, by rows from the lower left, as places in the swarm.
using Neighbours = std::array<std::uint32_t, 9>;
inline constexpr std::uint32_t kNoNeighbour = ~0u;

/// One for each tile.
void find_neighbours(std::span<const Tile> tiles, Array<Neighbours>& neighbours);

}  // namespace virga::liquid
