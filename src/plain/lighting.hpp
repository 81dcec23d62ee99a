// A layer's `light`, which is worked out at vertices.
#pragma once

#include "plain/corners.hpp"

namespace virga::plain {

/// Absent for a layer that has none.
std::optional<Light> light_of(const Batch& batch);
/// What multiplies the colour there.
Vec3 light_on(const Light& light, Vec3 place, Vec3 normal, bool linear);

}  // namespace virga::plain
