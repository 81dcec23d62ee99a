// How a system's quads are turned and painted, which all of its layers share.
#pragma once

#include <optional>

#include "import/layer.hpp"
#include "import/ogre/resources.hpp"
#include "import/ogre/system.hpp"

namespace virga::importer::ogre {

struct Appearance {
  Value keys = Value::table({});  ///< Of a layer.
  std::optional<Value> flipbook{};
  Varied spin{};

  void add_to(Layer& layer) const;
};

/// Puts the texture, and a material if one is needed, into `effect`.
Appearance appearance_of(const System& system, Resources& resources, Effect& effect,
                         Report& report);

/// Adds an image that the script calls `name`, and returns what the effect calls it.
std::string add_image(Effect& effect, std::string_view name, Image image);

}  // namespace virga::importer::ogre
