// Surface tension, from its cause: liquid attracts the liquid near it. Inside, the pulls cancel; at
// a bulge there is less liquid around to pull. Unlike a curvature that is measured on the grid,
// this always pulls a ripple flat, however small it is, and it draws stray particles in.
#pragma once

#include "liquid/flow/step.hpp"

namespace virga::liquid {

/// Sets `Grid::Cohesion`, the attraction's potential: a blur of `Grid::Tension` times the level.
void find_cohesion(const Step& step);

}  // namespace virga::liquid
