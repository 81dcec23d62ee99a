// Reads the keys of one layer into its `Styling`.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "looks/styling.hpp"

namespace virga::looks {

/// What a layer's styling takes from its effect.
struct Context {
  effect::Reader& reader;
  effect::TextureLoader& textures;
  effect::Field material_keys;
  const effect::Materials& materials;
};

/// Errors go to the reader.
class StylingReader {
 public:
  StylingReader(const Context& context, LayerType type, const effect::Field& layer_vars = {});

  /// Gives shaders a value, as a uniform of this name.
  void setting(std::string name, const expr::Vec& value);
  /// Makes every live key that has a value a setting, named `u_` and the key.
  void settings(const effect::Section& keys);
  /// The material that `key` names, or else the built-in look. `own` are attributes that the layer
  /// has with any material, for a host to fill.
  Use use(const effect::Field& key, std::span<const Slot> own = {});
  /// The same where the particles have worked out the `attributes`, in these sizes.
  Use use_by_particles(const effect::Field& key, std::span<const std::size_t> sizes);

  Styling finish() &&;

  effect::Reader& reader;
  effect::TextureLoader& textures;
  FormulaScope scope;
  Styling styling;

 private:
  Use with_uniforms(const effect::Section& keys, std::string_view name);
  void read_numbers(const effect::Field& field, const effect::Declaration& declared,
                    std::vector<expr::Expr>& into);

  const Context& context_;
  std::vector<expr::Expr> settings_;
};

}  // namespace virga::looks
