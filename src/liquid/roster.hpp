// What each particle keeps for life, oldest first. The sort never moves it.
#pragma once

#include <cstdint>
#include <vector>

#include "virga/liquid/particles.hpp"

namespace virga::liquid {

struct Roster {
  std::vector<ParticleId> ids;
  std::vector<std::uint32_t> colors;
  /// The index of each one's `GroupId`, 0 for none. Empty until a particle is in a group.
  std::vector<std::uint32_t> groups;
};

}  // namespace virga::liquid
