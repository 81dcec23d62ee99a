// All that a world holds. Virga's own renderers read it.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/slots.hpp"
#include "particles/evaluator.hpp"
#include "world/host_space.hpp"
#include "world/instance.hpp"
#include "world/liquid_frame.hpp"
#include "world/loaded_effect.hpp"

namespace virga::world {

/// Gives `kReadOutputs` for each candidate of a table.
using ReadBack = std::function<Result<std::vector<std::uint32_t>>(const particles::Program&,
                                                                  const particles::Table&)>;

struct State {
  explicit State(WorldDef definition)
      : def(std::move(definition)), space(def), evaluator(def.tasks) {}

  /// An instance's particles in the host's coordinates, wherever they are evaluated.
  Result<std::vector<Particle>> read(InstanceId instance, const ReadBack& read_back);
  /// A particle layer's table for one instance, valid until the evaluator's scratch table is next
  /// used.
  const particles::Table& table_of(Instance& instance, std::size_t layer);
  /// Nothing may draw from a list whose layers or liquids have changed.
  void drop_draw_list();
  void remove(Instance& instance);

  WorldDef def;
  HostSpace space;
  particles::Evaluator evaluator;
  effect::BuiltInTextures built_in_textures;
  Pools pools;
  Slots<LoadedEffect, EffectId> effects;
  Slots<Instance, InstanceId> instances;
  std::vector<LoadedEffect*> load_order;

  DrawList draw_list;
  std::vector<Batch> batches;
  std::vector<const particles::Table*> batch_tables;  ///< Null for a liquid.
  LiquidSprites liquid_sprites;
  const effect::Texture disc{std::string_view("disc")};
};

Error stale_effect();
Error stale_instance();
Status check_time(std::string_view what, double value);

}  // namespace virga::world
