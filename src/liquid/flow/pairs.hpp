// What neighbouring particles do to each other, below the grid's notice: they keep their distance,
// without which a third of them would clump; and some trade colour, or repel other groups.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "liquid/flow/gather.hpp"
#include "liquid/flow/neighbours.hpp"
#include "liquid/flow/step.hpp"

namespace virga::liquid {

/// One thread's scratch: a tile's motes and those just beyond it, row after row.
struct Crowd {
  enum Column : std::uint8_t {
    X,  ///< Plus a large step for each row, so that it rises along the whole list.
    Y,
    PushX,
    PushY,
    Mixing,  ///< From here on, only among substances that mix or repel.
    Repulsion,
    Family,
    Red,
    Green,
    Blue,
    Alpha,
    KickX,
    KickY,
    NewRed,
    NewGreen,
    NewBlue,
    NewAlpha,
  };

  std::array<Buffer<float>, NewAlpha + 1> columns;
  Buffer<std::uint32_t> motes;  ///< Where each is in the swarm; or else, its bin.

  // Only among substances that just keep apart.
  Buffer<std::uint32_t> sides;  ///< The bin in the row below whose left side is nearest to each.
  /// How many are listed before each bin.
  std::array<std::uint16_t, std::size_t{kBins + 6} * (kBins + 4)> before{};

  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = motes.bytes() + sides.bytes();
    for (const Buffer<float>& column : columns) sum += column.bytes();
    return sum;
  }
};

/// What the pairs need of the roster.
struct Society {
  std::span<const std::uint32_t> colors;
  std::span<const std::uint32_t> groups;  ///< May be empty.
  std::uint32_t* new_colors = nullptr;    ///< For each mote of the swarm that mixes.
  std::uint64_t seed = 0;
};

/// The result is kept in `crowd`.
Nudges meet_pairs(const Step& step, const Society& society, const Neighbours& around, Crowd& crowd);

}  // namespace virga::liquid
