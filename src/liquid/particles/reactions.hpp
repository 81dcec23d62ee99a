// Substances that change where they meet.
#pragma once

#include <cstdint>
#include <vector>

#include "liquid/swarm.hpp"
#include "virga/liquid.hpp"

namespace virga::liquid {

struct Reactions {
  /// Two particles that react in this tick.
  struct Meeting {
    std::uint32_t reaction = 0;
    Ref a{}, b{};
  };

  std::vector<Reaction> rules;  ///< By number.

  // Empty, or all false, between ticks.
  std::vector<Meeting> meetings;
  std::vector<bool> busy;  ///< By roster index.

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(rules, meetings) + busy.capacity() / 8;
  }
};

}  // namespace virga::liquid
