// The shape of the surface, for its tension.
#pragma once

#include "liquid/flow/step.hpp"

namespace virga::liquid {

/// Sets `Grid::Curvature`: above 0 where liquid that has tension bulges.
void find_curvature(const Step& step);

}  // namespace virga::liquid
