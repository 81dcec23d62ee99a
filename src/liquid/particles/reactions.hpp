// Substances that change where they meet.
#pragma once

#include <cstdint>
#include "base/memory.hpp"

#include "liquid/swarm.hpp"
#include "virga/liquid.hpp"

namespace virga::liquid {

struct Reactions {
  /// Two particles that react in this tick.
  struct Meeting {
    std::uint32_t reaction = 0;
    Ref a{}, b{};
  };

  Array<Reaction> rules;  ///< By number.

  // Empty, or all false, between ticks.
  Array<Meeting> meetings;
  Array<bool> busy;  ///< By roster index.

  [[nodiscard]] std::size_t bytes() const {
    return bytes_of(rules, meetings) + busy.capacity() / 8;
  }
};

}  // namespace virga::liquid
