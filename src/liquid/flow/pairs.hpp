// What neighbouring particles do to each other, below the grid's notice: they keep their distance,
// without which a third of them would clump; and some trade colour, or repel other groups.
#pragma once

#include <array>
#include <cstdint>
#include <span>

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
  Buffer<std::uint32_t> motes;  ///< Where each is in the swarm.

  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = motes.bytes();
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

/// Adds to `moved`, which holds the tile's motes and may be overrun.
void meet_pairs(const Step& step, const Society& society, const Neighbours& around, Mote* moved,
                Crowd& crowd);

}  // namespace virga::liquid
