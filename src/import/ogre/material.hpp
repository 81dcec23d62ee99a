// How an Ogre material paints a particle: the first texture of the first pass of one technique.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/ogre/lines.hpp"
#include "virga/draw_list.hpp"

namespace virga::importer::ogre {

struct TextureUnit {
  Place place{};
  std::vector<std::string> frames{};  ///< Names of images; several for an animation.
  double duration = 0;                ///< Of all the frames.
  bool nearest = false;
  std::string operation = "modulate";
};

struct Pass {
  BlendFactor source = BlendFactor::One, destination = BlendFactor::Zero;
  bool writes_depth = true;
  std::optional<Rgba> own_color{};  ///< Takes the place of the particle's.
  std::string keeps_if{};           ///< A comparison for alpha, such as "> 0.5". Empty: always.
  TextureUnit texture{};
};

/// `block` is expanded.
Pass read_material(const Node& block, Report& report);

}  // namespace virga::importer::ogre
