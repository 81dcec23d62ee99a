// Where an emitter's particles are born, and how they fly.
#pragma once

#include <string>

#include "import/layer.hpp"
#include "import/ogre/system.hpp"

namespace virga::importer::ogre {

Value vector_value(Vec3 v);
/// "vec3(1, 2, 3)".
std::string vector_text(Vec3 v);

/// Sets the layer's keys. A `copy` stands wherever its parent particle is.
void add_launch(Layer& layer, const Source& source, bool copy = false);

}  // namespace virga::importer::ogre
