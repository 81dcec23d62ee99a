// How a layer is drawn: its materials, its textures, and the formulas of what its shaders are
// given.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "effect/material.hpp"
#include "looks/formula.hpp"
#include "virga/draw_list.hpp"

namespace virga::looks {

struct Slot {
  std::string name;
  std::size_t size = 1;    ///< Numbers.
  bool from_host = false;  ///< Whether only the host can give it a value.
};

/// Values by name. The formula gives their numbers end to end.
struct NamedFormula {
  std::vector<Slot> slots;
  Formula formula;
};

/// A material as one layer uses it.
struct Use {
  std::shared_ptr<const effect::Material> material;  ///< Null for the built-in look.
  /// Outlasts every reload: a renderer keeps the last material that worked by it.
  std::shared_ptr<const void> lineage = std::make_shared<char>();
  NamedFormula uniforms;
  /// All that its shaders take. In a particle layer the first are fields of the sprites.
  std::vector<Slot> attributes;
  NamedFormula defaults;  ///< In other layers, the file's values for them.

  [[nodiscard]] bool mentions(std::string_view word) const {
    return material && material->mentions(word);
  }
};

struct Styling {
  /// A renderer keeps its programs by it. It outlasts only a reload that changes nothing but
  /// materials.
  std::shared_ptr<const void> identity = std::make_shared<char>();
  /// The identity under which it was last drawn before a reload. It keeps those shaders and
  /// textures in the renderer's caches, where the new identity finds them.
  std::shared_ptr<const void> elder;
  mutable bool listed = false;  ///< Whether a draw list has held it.
  LayerType type = LayerType::Particles;
  std::string_view style;  ///< Of a liquid or of clouds, as the schema spells it.
  Look look;
  bool fills_view = false;
  std::shared_ptr<const effect::Texture> texture;
  std::vector<effect::Sampler> textures;  ///< Further ones, of the layer's own keys.
  NamedFormula settings;
  Use use, splats;
  /// Whether shaders get these. Particles that do are drawn apart for each instance.
  bool wants_time = true, wants_model = true, wants_random = true;

  [[nodiscard]] bool has_setting(std::string_view name) const {
    return std::ranges::count(settings.slots, name, &Slot::name) > 0;
  }
};

}  // namespace virga::looks
