// The two loops of the sort that touch every mote.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include "base/memory.hpp"

#include "liquid/swarm.hpp"

namespace virga::liquid {

/// The farthest that a mote may move in one step, along each axis, in cells.
inline constexpr float kMaxTravel = 5 * kTile - 1;

/// Motes on their way from one tile to another.
struct Parcel {
  TileKey to{};
  std::uint32_t base = 0;              ///< The first mote of the tile that sent it.
  std::uint32_t begin = 0, count = 0;  ///< Its routes.
  std::uint32_t order = 0;             ///< Among the parcels for one tile.
  std::int8_t across = 0, upward = 0;  ///< Tiles travelled.
  bool asleep = false;
  std::uint16_t calm = 0;
};

/// One word says which mote goes to which bin of which tile.
struct Route {
  static constexpr int kMoteShift = 10, kSlotShift = 25;
  /// Tiles within reach are numbered in rows of `kSlotRow`, from the lower left.
  static constexpr int kSlotReach = 5, kSlotRow = 2 * kSlotReach + 1;
  static constexpr std::uint32_t kHome = kSlotReach * kSlotRow + kSlotReach, kNowhere = 127;

  static std::uint32_t bin(std::uint32_t route) { return route & ((1u << kMoteShift) - 1); }
  /// Counted from the first of the tile that sent it.
  static std::uint32_t mote(std::uint32_t route) { return (route >> kMoteShift) & 0x7fffu; }
  static std::uint32_t slot(std::uint32_t route) { return route >> kSlotShift; }
};

/// One thread's scratch for sorting.
struct Binner {
  Buffer<std::uint32_t> routes, leavers;
  Array<Parcel> parcels;
  /// All zero between uses.
  std::array<std::uint16_t, std::size_t{kBins} * kBins> bins{};

  [[nodiscard]] std::size_t bytes() const { return routes.bytes() + leavers.bytes(); }
};

/// Writes a route for each of a tile's motes that is not gone, grouped into `binner.parcels`.
/// `moved` and `tags` start at the tile's first mote, and `routes` at the swarm's.
void route_motes(const Tile& tile, const Mote* moved, const Tag* tags, std::uint32_t* routes,
                 Binner& binner);

/// Where parcels' contents are.
struct Mail {
  const Mote* motes;
  const Tag* tags;
  const std::uint32_t* routes;
  /// Whether they are too many for the nearer caches, so that loops should fetch ahead.
  bool distant;
};

/// Sorts parcels into the swarm at `tile.begin`, keeping their order within a bin, and works out
/// the rest of `tile`.
void deliver(std::span<const Parcel> parcels, const Mail& mail, Swarm& swarm, Tile& tile,
             Binner& binner);

}  // namespace virga::liquid
