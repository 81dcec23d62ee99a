// Many still solids as one, in a tree of boxes, so that a particle pays only for those near it.
#pragma once

#include <vector>

#include "particles/colliders.hpp"

namespace virga::particles {

/// Joins the colliders that keep their place in one frame and that one affector meets, where there
/// are enough of them to gain by it.
void cluster(std::vector<Collider>& colliders, std::span<const effect::Section> affectors);

}  // namespace virga::particles
