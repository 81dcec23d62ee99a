// Where the particle at each roster index was last seen. See `locate`.
#pragma once

#include <cstdint>
#include <vector>

#include "liquid/buffer.hpp"

namespace virga::liquid {

struct Directory {
  struct Run {
    std::uint32_t begin = 0, tile = 0;
  };

  std::vector<std::uint32_t> hints;   ///< The number of each one's mote, or of its arrival.
  std::vector<Run> tiles;             ///< In the order of their motes.
  std::vector<std::uint32_t> picked;  ///< The roster indices of the last list of ids.

  [[nodiscard]] std::size_t bytes() const { return bytes_of(hints, tiles, picked); }
};

}  // namespace virga::liquid
