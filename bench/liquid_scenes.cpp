#include "liquid_scenes.hpp"

#include <cmath>

namespace virga::bench {
namespace {

constexpr float kDamWidth = 1.6f, kDamHeight = 2, kArea = kDamWidth * kDamHeight;

LiquidScene empty_tank(int particles) {
  const int iterations = particles <= 2'000    ? 3
                         : particles <= 10'000 ? 6
                         : particles <= 50'000 ? 12
                                               : 18;
  return {.spacing = std::sqrt(kArea / static_cast<float>(particles)),
          .peer_iterations = iterations};
}

/// Returns the height of the block's top.
float add_block(LiquidScene& scene, Matter matter, Spot corner, float width, float height) {
  const float spacing = scene.spacing;
  const long columns = std::lround(width / spacing), rows = std::lround(height / spacing);
  Lot& lot = scene.lots.emplace_back(Lot{matter});
  for (long row = 0; row < rows; ++row) {
    for (long column = 0; column < columns; ++column) {
      lot.spots.push_back(
          {corner.x + (column + 0.5f) * spacing, corner.y + (row + 0.5f) * spacing});
    }
  }
  return corner.y + rows * spacing;
}

template <Matter Of>
LiquidScene dam(int particles) {
  LiquidScene scene = empty_tank(particles);
  add_block(scene, Of, {}, kDamWidth, kDamHeight);
  return scene;
}

template <Matter Lower, Matter Upper>
LiquidScene layered_dam(int particles) {
  LiquidScene scene = empty_tank(particles);
  const float middle = add_block(scene, Lower, {}, kDamWidth, kDamHeight / 2);
  add_block(scene, Upper, {0, middle}, kDamWidth, kDamHeight / 2);
  return scene;
}

/// Twenty squares fall into a heap.
template <Matter Of>
LiquidScene blobs(int particles) {
  LiquidScene scene = empty_tank(particles);
  for (int row = 0; row < 4; ++row) {
    for (int column = 0; column < 5; ++column) {
      const Spot corner{0.4f + 0.6f * column + 0.25f * (row % 2), 0.2f + 0.6f * row};
      add_block(scene, Of, corner, 0.4f, 0.4f);
    }
  }
  return scene;
}

LiquidScene wall(int particles) {
  LiquidScene scene = dam<Matter::Water>(particles);
  add_block(scene, Matter::Wall, {2.6f, 0}, 0.3f, 0.6f);
  return scene;
}

LiquidScene barrier(int particles) {
  LiquidScene scene = dam<Matter::Water>(particles);
  add_block(scene, Matter::Barrier, {2.6f, 0}, scene.spacing, 1.5f);
  return scene;
}

LiquidScene bodies(int particles) {
  LiquidScene scene = dam<Matter::Water>(particles);
  for (int row = 0; row < 10; ++row) {
    for (int column = 0; column < 10; ++column) {
      scene.crates.push_back({1.9f + 0.21f * column + 0.05f * (row % 2), 0.1f + 0.2f * row});
    }
  }
  return scene;
}

/// It is timed once particles die as fast as they come.
LiquidScene faucet(int particles) {
  constexpr float kSpeed = 3, kLifetime = 4;
  LiquidScene scene = empty_tank(particles);
  const float width = kArea / (kSpeed * kLifetime);
  scene.faucet = {
      {1, 2.5f}, static_cast<int>(std::lround(width / scene.spacing)), kSpeed, kLifetime};
  scene.warm_frames = static_cast<int>(kLifetime * 60);
  return scene;
}

LiquidScene still_pool(int particles) {
  LiquidScene scene = empty_tank(particles);
  scene.spacing = kTankSide / std::round(kTankSide / scene.spacing);  // It reaches both walls.
  add_block(scene, Matter::Water, {}, kTankSide, kArea / kTankSide);
  scene.warm_frames = 300;
  return scene;
}

constexpr NamedScene kScenes[] = {
    {"dam", dam<Matter::Water>},
    {"viscous", dam<Matter::Viscous>},
    {"tensile", dam<Matter::Tensile>},
    {"powder", dam<Matter::Powder>},
    {"mixing", layered_dam<Matter::Mixing, Matter::Mixing>},
    {"repulsive", layered_dam<Matter::Repulsive, Matter::Repulsive>},
    {"oil", layered_dam<Matter::Water, Matter::Oil>},
    {"elastic", blobs<Matter::Elastic>},
    {"spring", blobs<Matter::Spring>},
    {"rigid", blobs<Matter::Rigid>},
    {"wall", wall},
    {"barrier", barrier},
    {"bodies", bodies},
    {"faucet", faucet},
    {"asleep", still_pool},
};

}  // namespace

std::span<const NamedScene> liquid_scenes() { return kScenes; }

}  // namespace virga::bench
