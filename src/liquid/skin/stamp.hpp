// What a particle adds to the surface where the liquid is too thin for its density to show it.
//
// Its centre is first drawn towards its neighbours (as in Yu and Turk 2010, "Reconstructing
// Surfaces of Particle-Based Fluids Using Anisotropic Kernels"): that lines up a stream, and sinks
// stragglers into the pool that they lie on.
#pragma once

#include <optional>

#include "liquid/skin/walls.hpp"

namespace virga::liquid::skin {

/// An elliptic bump on the fine grid.
struct Stamp {
  /// `streak` is how far the particle travels in a moment, and `weight` its share of a cell.
  static std::optional<Stamp> of(Vec2 place, Vec2 streak, float weight, const float* densities,
                                 const Walls& walls);
  void add_to(float* values, const Walls& walls) const;

  Vec2 place, center;  ///< The particle's, and its own.
  Vec2 reach;          ///< Half of the box round it.
  Vec2 u, v;           ///< Its axes, over their lengths.
  Vec2 wall, way;      ///< It ends at the line through `wall` that is square to `way`.
  float peak = 0;
};

}  // namespace virga::liquid::skin
