// How Ogre shares a system's quota out. That has no formula, so the counts are played out.
#pragma once

#include <vector>

#include "import/ogre/system.hpp"

namespace virga::importer::ogre {

/// Of the particles that one emitter makes, itself or through its copies.
struct Usage {
  double wanted = 0, born = 0;
  double alive = 0;  ///< In the end, on average, if it emits without a break; else at the most.

  [[nodiscard]] double share() const { return wanted > 0 ? born / wanted : 1; }
};

/// One for each of the system's emitters.
std::vector<Usage> play_quota(const System& system);

}  // namespace virga::importer::ogre
