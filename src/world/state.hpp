// All that a world holds. Virga's own renderers read it.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "base/slots.hpp"
#include "particles/evaluator.hpp"
#include "world/host_space.hpp"
#include "world/instances.hpp"
#include "world/loaded_effect.hpp"
#include "world/picks.hpp"

namespace virga::world {

/// Gives `kReadOutputs` for each candidate of a table.
using ReadBack = std::function<Result<std::vector<std::uint32_t>>(
    const looks::Styling&, const particles::Program&, const particles::Table&)>;

/// What a batch points to.
struct BatchStore {
  particles::Table own;
  particles::Table* table = &own;  ///< That, or a crowd's.
  looks::BatchValues values;
};

struct State {
  explicit State(WorldDef definition)
      : def(std::move(definition)), space(def), evaluator(def.tasks), textures{def.textures} {}

  /// An instance's particles in the host's coordinates, wherever they are evaluated.
  Result<std::vector<Particle>> read(InstanceId instance, const ReadBack& read_back);
  /// The table of one of an instance's layers, which is of particles. Valid until the evaluator's
  /// scratch table is next used.
  const particles::Table& table_of(Instance& instance, std::size_t layer);
  /// Nothing may draw from a list whose layers or liquids have changed.
  void drop_draw_list();
  void remove(Instance& instance);
  /// Thins the instances as the budget asks, before an advance.
  void review_budget(double seconds);
  /// Wakes them all.
  template <class Visit>
  void each_instance(const Visit& visit) const {
    for (LoadedEffect* effect : load_order) effect->crowd.disturb_all();
    each_as_it_is(visit);
  }
  template <class Visit>
  void each_as_it_is(const Visit& visit) const {
    for (const LoadedEffect* effect : load_order) {
      for (Instance* instance : effect->instances) {
        if (instance != nullptr) visit(*instance);
      }
    }
  }
  /// Makes `liquids` if it can, and returns them.
  Liquids* need_liquids();

  WorldDef def;
  HostSpace space;
  particles::Evaluator evaluator;
  effect::SharedTextures textures;
  std::unique_ptr<Liquids> liquids;  ///< Null until they are needed.
  Slots<LoadedEffect, EffectId> effects;
  Instances instances;
  std::vector<LoadedEffect*> load_order;
  std::uint64_t serials = 0;  ///< Counts loads and plays.
  Budget budget;
  Events events{space};

  DrawList draw_list;
  Picks picks;
  Array<Batch> batches;
  std::deque<BatchStore, Hosted<BatchStore>>
      stores;                 ///< For each of `batches`, and then spare ones.
  std::uint64_t shelves = 0;  ///< How many their tables have begun.
  looks::BatchValues next_values;
  Sprites sprite;
};

Error stale_effect();
Error stale_instance();
Status check_time(std::string_view what, double value);

}  // namespace virga::world
