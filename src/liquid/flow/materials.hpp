// Substances as the solver sees them: a table for each property, in its own units.
#pragma once

#include <array>
#include <span>

#include "liquid/space.hpp"
#include "virga/liquid/substance.hpp"

namespace virga::liquid {

struct Materials {
  using Table = std::array<float, kMaxSubstances>;

  /// `metre` is in host units, and `fall` is gravity in the solver's.
  void set(std::span<const Substance> substances, const Scale& scale, double metre, float fall);

  Table density{};
  Table viscosity{};  ///< Dynamic.
  Table friction{};
  Table stick{};    ///< How much of its slip a particle loses when it touches a wall.
  Table tension{};  ///< Two particles attract by the product of theirs, and their density.
  Table mixing{};
  Table repulsion{};
  /// How much of its own velocity a particle trades for the grid's in a step.
  Table blend{};
  /// Steps of buoyancy with which it slips past particles of another density.
  Table drift{};

  // Those that need each part of the solver.
  Substances fluids{};
  Substances unlike_water{}, stiff{}, creeping{}, powders{}, tense{}, social{}, mixers{}, fixed{};
};

}  // namespace virga::liquid
