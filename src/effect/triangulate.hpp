#pragma once

#include <array>
#include <span>
#include <vector>

#include "virga/geometry.hpp"

namespace virga::effect {

/// Twice a flat polygon's area, along its normal.
Vec3 area_vector(std::span<const Vec3> points);

/// Cuts a flat polygon, convex or not, into triangles that are wound as it is. They are places in
/// `points`. If its sides cross, there are as many, but they overlap.
std::vector<std::array<std::size_t, 3>> triangulate(std::span<const Vec3> points);

}  // namespace virga::effect
