// The pixels with which a `[[layer.mask]]` starts.
#pragma once

#include "effect/reader.hpp"
#include "world/liquid_plan.hpp"

namespace virga::world {

/// Sets the mask's `def` and `pixels`. `image` is null if it has none.
void read_terrain(effect::Reader& reader, const effect::Section& keys, float spacing,
                  const Image* image, MaskPlan& mask);

}  // namespace virga::world
