// Viscosity and friction, as one law: a cell resists shear with a stress that is viscous beyond a
// limit, and below it whatever stops the shear. The limit is the friction times the pressure. Walls
// grip the nodes beside them by the same law.
//
// The stress itself is the unknown, and it is kept from step to step. So a few sweeps a step are
// enough, a pile at rest stays at rest, and no viscosity is unstable.
#pragma once

#include "liquid/flow/coupling.hpp"
#include "liquid/flow/step.hpp"

namespace virga::liquid {

/// Before the pressure is found: lets the last step's stress act, so that the pressure allows for
/// it.
void recall_stress(const Step& step);
/// After: corrects the stress, and with it the grid's flow and change, and drags the bodies.
void relax_stress(const Step& step, Coupling& coupling);

}  // namespace virga::liquid
