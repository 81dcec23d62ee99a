// What becomes of particles when a solid changes under them.
#pragma once

#include "liquid/state.hpp"

namespace virga::liquid {

/// Wakes the liquid about `where`, which is in the solid's frame.
void wake_about(State& state, const Solid& solid, const Bounds& where);
/// Wakes it too, and buries the particles there that the solid covers.
void bury_under(State& state, const Solid& solid, const Bounds& where);

}  // namespace virga::liquid
