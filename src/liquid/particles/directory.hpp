// Where the particle at each roster index was last seen. See `locate`.
#pragma once

#include <cstdint>
#include "base/memory.hpp"

#include "liquid/buffer.hpp"

namespace virga::liquid {

struct Directory {
  /// Where a tile's motes start.
  struct Run {
    std::uint32_t begin = 0, tile = 0;
  };
  static constexpr std::uint32_t kPage = 64;

  Array<std::uint32_t> hints;   ///< The number of each one's mote, or of its arrival.
  Array<Run> runs;              ///< In order.
  Array<std::uint32_t> pages;   ///< The run that holds the first of each `kPage` motes.
  Array<std::uint32_t> picked;  ///< The roster indices of the last list of ids.

  [[nodiscard]] std::size_t bytes() const { return bytes_of(hints, runs, pages, picked); }
};

}  // namespace virga::liquid
