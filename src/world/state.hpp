// All that a world holds. Virga's own renderers read it.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "particles/evaluator.hpp"
#include "world/host_space.hpp"
#include "world/instance.hpp"
#include "world/loaded_effect.hpp"

namespace virga::world {

/// Objects behind ids that notice when they are stale. A removed object is kept for the next.
template <class T, class Id>
class Slots {
 public:
  std::pair<Id, T&> add() {
    if (free_.empty()) {
      free_.push_back(static_cast<std::uint32_t>(slots_.size()));
      slots_.push_back({std::make_unique<T>(), 0});
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    return {{index, ++slots_[index].generation}, *slots_[index].object};
  }

  void remove(Id id) {
    ++slots_[id.index].generation;
    free_.push_back(id.index);
  }

  /// Null for a stale id.
  [[nodiscard]] T* find(Id id) const {
    const bool live = id.index < slots_.size() && slots_[id.index].generation == id.generation &&
                      id.generation % 2 == 1;
    return live ? slots_[id.index].object.get() : nullptr;
  }

 private:
  struct Slot {
    std::unique_ptr<T> object;
    std::uint32_t generation;  ///< Odd while it is in use.
  };

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_;
};

/// Gives `kReadOutputs` for each candidate of a table.
using ReadBack = std::function<Result<std::vector<std::uint32_t>>(const particles::Program&,
                                                                  const particles::Table&)>;

struct State {
  explicit State(WorldDef definition)
      : def(std::move(definition)), space(def), evaluator(def.tasks) {}

  /// An instance's particles in the host's coordinates, wherever they are evaluated.
  Result<std::vector<Particle>> read(InstanceId instance, const ReadBack& read_back);
  /// A layer's table for one instance, valid until the evaluator's scratch table is next used.
  const particles::Table& table_of(Instance& instance, std::size_t layer);

  WorldDef def;
  HostSpace space;
  particles::Evaluator evaluator;
  effect::BuiltInTextures built_in_textures;
  Slots<LoadedEffect, EffectId> effects;
  Slots<Instance, InstanceId> instances;
  std::vector<LoadedEffect*> load_order;

  DrawList draw_list;
  std::vector<Batch> batches;
  std::vector<const particles::Table*> batch_tables;
};

Error stale_effect();
Error stale_instance();

}  // namespace virga::world
