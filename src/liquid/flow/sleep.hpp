// Liquid at rest sleeps. Pressure reaches all through a pool at once, so tiles sleep and wake as
// islands: all those that touch.
#pragma once

#include <cstdint>
#include <span>
#include "base/memory.hpp"

#include "liquid/flow/neighbours.hpp"
#include "liquid/flow/step.hpp"

namespace virga::liquid {

/// Counts this tick towards a tile's calm, or starts again, by how far a step `moved` its motes.
void judge_calm(const Step& step, const Mote* moved, Tile& tile);

class Islands {
 public:
  /// Wakes each island that has a tile awake.
  void wake(Swarm& swarm);
  /// Puts to sleep each island whose tiles have all been calm for `ticks`.
  void lull(Swarm& swarm, std::uint32_t ticks);

  [[nodiscard]] std::size_t bytes() const { return bytes_of(neighbours_, open_, reached_); }

 private:
  /// Sets `reached_` for the islands of the tiles for which `seed(const Tile&)` holds.
  template <class Seed>
  void flood(std::span<const Tile> tiles, const Seed& seed);

  Array<Neighbours> neighbours_;
  Array<std::uint32_t> open_;
  Array<std::uint8_t> reached_;
};

}  // namespace virga::liquid
