// An effect, compiled and ready to play.
#pragma once

#include <memory>
#include <vector>

#include "clouds/plan.hpp"
#include "effect/params.hpp"
#include "effect/textures.hpp"
#include "looks/styling.hpp"
#include "particles/program.hpp"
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
  std::vector<clouds::Plan> clouds;
  std::vector<looks::Styling> stylings;  ///< For each of `info.layers`.
  /// Kept for an effect with materials, to read them again.
  std::unique_ptr<const Effect> description;
  /// For each of `info.layers`, its place among those of its type.
  std::vector<std::size_t> ranks;
  /// Whether it emits only when the host asks for a burst, and so never finishes by itself.
  bool on_demand = true;
  /// Whether it has sprites or clouds, which last until it is stopped or reaches `end`.
  bool has_scenery = false;
  Ticks end = particles::kNever;  ///< Its `duration`, unless it loops.
  Ticks period = 0;               ///< Its `duration`, if it loops.

  std::vector<Instance*>
      instances;  ///< In the order played. Null where one was removed since the last advance.
  std::uint64_t plays = 0;

  [[nodiscard]] LayerType type_of(std::size_t layer) const { return info.layers[layer].type; }
  /// Null unless the layer is of particles.
  [[nodiscard]] const particles::Program* program_of(std::size_t layer) const {
    return type_of(layer) == LayerType::Particles ? layers[ranks[layer]].get() : nullptr;
  }
  [[nodiscard]] bool has_liquid() const { return liquids && !liquids->standard()->layers.empty(); }
};

Result<LoadedEffect> compile(const Effect& effect, const FileReader& reader,
                             effect::SharedTextures& shared);

}  // namespace virga::world
