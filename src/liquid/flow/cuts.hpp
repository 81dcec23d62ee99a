// How solids' edges cut the grid's cells. A particle gives its weight only to the corners that it
// can see, so nothing is felt through a wall, however thin. A node's volume and a link's width are
// the same weights, summed over sample points; so density is true up to the wall, and a small body
// displaces just its own area.
#pragma once

#include <array>
#include <cstdint>
#include "base/memory.hpp"

#include "liquid/flow/step.hpp"

namespace virga::liquid {

/// The corners of a cell that each of its links joins: lower, upper, left and right.
inline constexpr std::array<std::array<int, 2>, 4> kLinkEnds{{{0, 1}, {2, 3}, {0, 2}, {1, 3}}};

/// The bodies whose edges pass some place: none, one, or several.
struct Crossers {
  static constexpr std::uint32_t kSeveral = ~0u;
  std::uint32_t code = 0;  ///< One more than the index of the one.

  bool firm = false;  ///< Whether one of them is fixed, driven or sinks.

  void add(Crossers more) {
    firm = firm || more.firm;
    code = code == 0 || code == more.code ? more.code : more.code == 0 ? code : kSeveral;
  }
  /// Bodies that both float may cling together. Liquid let in between would keep them rattling.
  [[nodiscard]] bool chink() const { return several() && firm; }
  [[nodiscard]] bool several() const { return code == kSeveral; }
};

/// One cell that edges pass through.
struct Cut {
  std::uint32_t node = 0;  ///< Its lower left corner.
  /// The cell's part of each corner's volume: a quarter where nothing cuts it.
  std::array<float, 4> volume{};
  /// Its part of the width of its lower, upper, left and right links: a half where nothing cuts it.
  std::array<float, 4> width{};
  /// The body that each corner faces along x and along y; 0 if that is not in motion.
  std::array<std::array<std::uint32_t, 2>, 4> facing{};
  /// Where the outside of a dynamic body lies along a link.
  struct Skin {
    std::uint32_t body = 0;
    float at = 0;  ///< From the link's lower or left end.
  };
  /// For each link: the skin that is turned to its first end, and the one turned to its second.
  std::array<std::array<Skin, 2>, 4> skins{};
  std::array<Crossers, 4> crossers{};  ///< Of each link. Only if some body is in motion.
};

/// One thread's scratch for cutting.
struct Cutter {
  struct Cell {
    alignas(64) std::array<std::uint32_t, kTile> hidden{};  ///< From each sample point.
    std::uint32_t index = 0;
    std::uint32_t blocked = 0;  ///< A bit for each link.
    std::array<std::array<float, 2>, 4> nearest{};
    Cut cut{};
  };

  Array<Edge> edges;
  Array<Cell> cells;
  std::array<std::uint16_t, std::size_t{kTile} * kTile> cell_at{};  ///< From 1; 0 between uses.
  Buffer<std::uint32_t> hidden;

  [[nodiscard]] std::size_t bytes() const { return bytes_of(edges, cells) + hidden.bytes(); }
};

/// Finds a patch's cuts, which are left in `cutter.cells`, and what is hidden from its motes.
void cut_patch(const Step& step, Patch& patch, Cutter& cutter);

/// Gives the grid the cuts' volumes and widths.
void apply_cuts(const Harvest<Cut>& cuts, Grid& grid);

/// Once levels are known: counts as liquid the corners of cuts that lie in a crevice under liquid.
/// Particles do not fit there, and as air it would suck at the liquid and at bodies for ever.
void flood_crevices(const Harvest<Cut>& cuts, float fall, Grid& grid);

}  // namespace virga::liquid
