// What happens to a system's particles as they age.
#pragma once

#include <string>

#include "import/layer.hpp"
#include "import/ogre/system.hpp"

namespace virga::importer::ogre {

/// dv/dt = acceleration - drag * v.
struct Motion {
  Vec3 acceleration{};
  double drag = 0;
};

Motion motion_of(const System& system);

/// The effect's `collider` list, which may be empty.
Value colliders_of(const System& system);

void add_motion(Layer& layer, const System& system, const Source& source);
void add_size(Layer& layer, const System& system);
/// `ramp_image` is the effect's name for the image of a ramp that has one.
void add_color(Layer& layer, const Affectors& affectors, const Source& source,
               const std::string& ramp_image);

/// Whether every particle's alpha is 1 for all of its life.
bool stays_opaque(const System& system);

}  // namespace virga::importer::ogre
