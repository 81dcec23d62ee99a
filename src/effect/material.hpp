// A `[material.NAME]`: shaders of the author's own, and their textures.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "effect/reader.hpp"
#include "effect/shader_text.hpp"
#include "effect/textures.hpp"

namespace virga::effect {

struct Material {
  std::string name;
  std::optional<ShaderText> vertex, fragment;
  std::vector<Sampler> textures;

  /// The uniforms that either shader declares, samplers included.
  [[nodiscard]] std::vector<const Declaration*> uniforms() const;
  /// Null if neither declares it.
  [[nodiscard]] const Declaration* uniform(std::string_view uniform_name) const;
  [[nodiscard]] bool mentions(std::string_view word) const;
};

using Materials = std::vector<std::shared_ptr<const Material>>;

/// Reads all of an effect's materials, with their files.
Materials load_materials(const Field& materials, const std::string& effect_path,
                         const FileReader& files, TextureLoader& textures, Problems& problems);

/// The table that a layer's `key` names. An unknown name is an error.
std::optional<Section> find_material(Reader& reader, const Field& materials, const Field& key);

/// Gives each of a material's `attributes` as a key of its own, of type `Vars` or `Stops`.
void for_each_attribute(const Section& material, schema::Stage stage,
                        const std::function<void(const Field&)>& take);

}  // namespace virga::effect
