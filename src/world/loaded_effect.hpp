// An effect, compiled and ready to play.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "effect/textures.hpp"
#include "looks/styling.hpp"
#include "virga/world.hpp"
#include "world/crowd.hpp"
#include "world/part.hpp"
#include "world/sources.hpp"

namespace virga::world {

class Instance;

/// All that a reload replaces.
struct CompiledEffect {
  EffectInfo info;
  /// The file's own, and then those that it plays, each after the one that plays it.
  std::vector<Part> parts;

  // For each of `info.layers`.
  std::vector<looks::Styling> stylings;
  std::vector<std::size_t> owners;  ///< Its part.
  std::vector<std::size_t> ranks;   ///< Its place among those of its type in that part.

  /// Whether it emits only when the host asks for a burst, and so never finishes by itself.
  bool on_demand = true;
  bool has_plans = false;           ///< Whether any part has `liquids`.
  Liquids* liquids = nullptr;       ///< The world's, if it has a liquid layer.
  std::uint64_t digest = 0;         ///< Of all but its shaders.
  std::uint64_t liquid_digest = 0;  ///< Of all that decides how its liquids flow.

  [[nodiscard]] LayerType type_of(std::size_t layer) const { return info.layers[layer].type; }
  /// Null unless the layer is of particles.
  [[nodiscard]] const particles::Program* program_of(std::size_t layer) const {
    if (type_of(layer) != LayerType::Particles) return nullptr;
    return parts[owners[layer]].layers[ranks[layer]].get();
  }
  [[nodiscard]] bool takes_bursts(std::size_t layer) const {
    return type_of(layer) == LayerType::Particles && program_of(layer)->parent() == nullptr;
  }
  /// Whether `name` is the layer's, or that of a layer which plays its file.
  [[nodiscard]] bool is_named(std::size_t layer, std::string_view name) const;
  /// An error unless some layer `is_named`.
  [[nodiscard]] Status check_name(std::string_view name) const;
};

struct LoadedEffect : CompiledEffect {
  std::string path;                           ///< Where it is read again from,
  std::unique_ptr<const Effect> description;  ///< unless the host gave this.
  Sources sources;
  std::shared_ptr<const void> identity = std::make_shared<char>();  ///< Expires with it.
  std::uint64_t serial = 0;                                         ///< Rises in the order loaded.
  std::uint64_t edition = 0;                                        ///< Counts reloads.

  /// What the host gave, by name. An inner layer's own sorts later, and so wins.
  std::map<std::string, std::uint32_t, std::less<>> given_masks;
  std::vector<std::optional<std::uint32_t>> masks;  ///< For each layer.
  void resolve_masks();

  /// In the order played. Null where one was removed since the last advance.
  Array<Instance*> instances;
  Crowd crowd;
  std::uint64_t plays = 0;
};

/// Every file that it asks for is noted in `sources`, even after a failure.
Result<CompiledEffect> compile(const Effect& effect, State& world, Sources& sources);

}  // namespace virga::world
