// What particles carry, averaged at the nodes round them.
#pragma once

#include "base/memory.hpp"
#include "liquid/skin/skin.hpp"

namespace virga::surface {

/// Two numbers of 0..1 that a particle keeps for life.
Vec2 lots_of(liquid::ParticleId id);

class Cargo {
 public:
  /// Of the phase that `skin` has selected.
  void gather(const liquid::Liquid& liquid, liquid::skin::Skin& skin);

  liquid::skin::Plane<std::uint32_t> colors;
  liquid::skin::Plane<float> vx, vy;   ///< In m/s.
  liquid::skin::Plane<float> mottle;   ///< Noise of 0..1 that moves with the liquid.
  liquid::skin::Plane<float> weights;  ///< In particles. Where it is 0, so are the others.

 private:
  static constexpr int kChannels = 4;
  struct alignas(16) Load {
    std::array<float, kChannels> sums;
  };

  /// Sums `load_of(index)` of each drop by weight, and calls `keep(node, sums)` for each node.
  template <class LoadOf, class Keep>
  void spread(liquid::skin::Skin& skin, const LoadOf& load_of, Keep keep);
  void scatter(const liquid::skin::Shares& shares, int width);
  void mingle(const liquid::skin::Walls& walls, const liquid::skin::Tiles& strip, int y, int axis);

  liquid::skin::Plane<Load> loads_;
  std::array<Load, liquid::skin::Shares::kSize> batch_{};
  Array<Load> row_;
};

}  // namespace virga::surface
