// How much room an effect's liquid takes.
#pragma once

#include "virga/effect.hpp"
#include "virga/geometry.hpp"

namespace virga::apps {

/// The solids, and the liquid as it appears. Where no solid of a finite size says how far the scene
/// goes, the liquid is followed for longer.
Result<Box> liquid_extent(const Effect& effect);

}  // namespace virga::apps
