// Puts a program's text together, from a layer's own parts and a material's. Needs no context.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "gl/shader.hpp"
#include "looks/styling.hpp"

namespace virga::gl {

/// What a kind of layer brings to a program. A material may use all that it declares, but for names
/// that start with `virga_`; see material_vertex.glsl and material_fragment.glsl for the rest.
struct Recipe {
  /// Defines `void place()`, which sets `gl_Position`, the `a_` values and `virga_index`.
  std::string vertex;
  /// Defines `void begin()`, which runs before the material, and `vec4 finish(vec4 color)`, which
  /// turns its `out_color` into what is blended.
  std::string fragment;
  /// The built-in material's fragment shader, as a user would write it.
  std::string_view look;
  /// How many numbers `place` leaves in `virga_own`, for the first of the attributes.
  std::size_t own_numbers = 0;
  /// Whether those differ between the corners of a triangle, as they do along a ribbon.
  bool own_varies = false;
};

struct Assembly {
  /// Without the preamble, by `Shader::Stage`.
  std::array<std::string, 2> texts;
  /// The line of each at which the material's text starts.
  std::array<int, 2> first_lines{};
  /// What is wrong with the material, if that shows before it is compiled.
  std::optional<Error> fault;
  /// Inputs by name, each with what to say if nothing is given to it.
  using Needs = std::vector<std::pair<std::string, Error>>;
  Needs samplers, attributes;

  /// `linear` is whether the target takes linear light.
  static Assembly of(const Recipe& recipe, const looks::Use& use, bool linear);

  /// A failure as an error in the material's own file, where it is one.
  [[nodiscard]] Error explain(const Shader::Failure& failure, const looks::Use& use) const;
};

}  // namespace virga::gl
