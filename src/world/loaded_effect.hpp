// An effect, compiled and ready to play.
#pragma once

#include <memory>
#include <vector>

#include "effect/params.hpp"
#include "effect/textures.hpp"
#include "particles/program.hpp"
#include "particles/table.hpp"
#include "virga/world.hpp"
#include "world/liquid_plan.hpp"

namespace virga::world {

class Instance;

struct LoadedEffect {
  EffectInfo info;
  std::vector<effect::Param> params;
  particles::Inputs defaults;
  std::uint64_t seed = 0;
  /// The particle layers. Shared, so that a renderer can tell when one is gone.
  std::vector<std::shared_ptr<const particles::Program>> layers;
  /// Null for an effect that says nothing of liquid, colliders or substances.
  std::unique_ptr<LiquidPlanner> liquids;
  /// For each of `info.layers`, its place among those of its type.
  std::vector<std::size_t> ranks;
  /// Whether it emits only when the host asks for a burst, and so never finishes by itself.
  bool on_demand = true;

  std::vector<particles::Table> tables;  ///< This frame's, one for each particle layer.
  std::vector<Instance*>
      instances;  ///< In the order played. Null where one was removed since the last advance.
  std::uint64_t plays = 0;

  [[nodiscard]] bool is_liquid(std::size_t layer) const {
    return info.layers[layer].type == LayerType::Liquid;
  }
  [[nodiscard]] bool has_liquid() const { return layers.size() < ranks.size(); }
};

Result<LoadedEffect> compile(const Effect& effect, const FileReader& reader,
                             effect::BuiltInTextures& built_in);

}  // namespace virga::world
