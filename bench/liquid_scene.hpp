// A liquid scene in neutral terms, so that Virga and its peer play the same one.
#pragma once

#include <vector>

namespace virga::bench {

/// Every scene is in a closed square tank, with a corner at the origin. Metres and seconds.
inline constexpr float kTankSide = 4, kWallThickness = 0.5f;
inline constexpr float kGravity = 10;
inline constexpr float kCrateSide = 0.16f, kCrateDensity = 0.5f;
inline constexpr int kVelocityIterations = 8, kPositionIterations = 3;

struct Spot {
  float x = 0, y = 0;
};

enum class Matter {
  Water,
  Oil,
  Viscous,
  Tensile,
  Powder,
  Mixing,
  Repulsive,
  Elastic,
  Spring,
  Rigid,
  Wall,
  Barrier,
};

/// Whether each lot of it must be a group of its own.
constexpr bool is_grouped(Matter matter) { return matter >= Matter::Repulsive; }

/// Particles that are made together. Lots alternate between two colours.
struct Lot {
  Matter matter = Matter::Water;
  std::vector<Spot> spots{};
};

/// Pours water straight down.
struct Faucet {
  Spot mouth{};
  int lanes = 0;  ///< Particles abreast. 0: there is no faucet.
  float speed = 0, lifetime = 0;
};

struct LiquidScene {
  float spacing = 0;
  int peer_iterations = 0;  ///< The fewest with which LiquidFun keeps its volume within 2%.
  std::vector<Lot> lots{};
  std::vector<Spot> crates{};
  Faucet faucet{};
  int warm_frames = 0;  ///< Played before the timing starts.
};

}  // namespace virga::bench
