// The scenes of the liquid's benchmark.
#pragma once

#include <span>
#include <string_view>

#include "liquid_scene.hpp"

namespace virga::bench {

struct NamedScene {
  std::string_view name;
  LiquidScene (*make)(int particles);  ///< With about so many.
};

/// The first is effects/dam-break.toml.
std::span<const NamedScene> liquid_scenes();

}  // namespace virga::bench
