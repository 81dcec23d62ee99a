// What every stage of a step works with.
#pragma once

#include "liquid/flow/binning.hpp"
#include "liquid/flow/grid.hpp"
#include "liquid/flow/materials.hpp"
#include "liquid/flow/team.hpp"
#include "liquid/solids.hpp"
#include "liquid/swarm.hpp"

namespace virga::liquid {

/// The fewest tiles that are worth sharing among threads.
inline constexpr std::size_t kLeastSharedTiles = 6;

struct Step {
  Team& team;
  const Swarm& swarm;
  Solids& solids;
  const Materials& materials;
  Grid& grid;
  Vec2 gravity{};
  /// The speed of a ripple one cell deep: what makes a flow fast or slow. Above 0 without gravity
  /// too.
  float pace = 0;
  /// For each mote of a shaded patch, the corners of its cell that it cannot see: a bit for each.
  std::uint32_t* hidden = nullptr;
  Mail outbox{};  ///< Where the motes will be sent.
};

/// All four corners.
inline constexpr std::uint32_t kAllHidden = 15;

/// Whether the liquid must reckon with a body's velocity.
inline bool in_motion(const Body& body) { return body.dynamic() || body.velocity != Twist{}; }

}  // namespace virga::liquid
