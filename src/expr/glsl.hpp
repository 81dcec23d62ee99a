// Prints a graph as GLSL that serves ES 3.00, 3.30 and WebGL 2.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "expr/graph.hpp"

namespace virga::expr {

/// The table is an RGBA32UI texture of this many texels a row.
inline constexpr std::uint32_t kTableWidth = 2048;

struct Glsl {
  std::string declarations;  ///< The uniforms and functions that `body` uses.
  std::string body;          ///< Statements that assign the outputs.
  /// The value of `virga_constants`, in whole vec4s. With constants kept out of the text, graphs
  /// that differ only in their numbers share one shader.
  std::vector<float> constants;
};

/// `inputs` has a GLSL expression for each input, and `outputs` a variable for each root. A root
/// whose variable is empty is left out. The functions that `other_calls` names, each with its
/// opening parenthesis, are declared too.
Glsl print_glsl(const Slice& slice, std::span<const std::string_view> inputs,
                std::span<const std::string_view> outputs, std::string_view other_calls = {});

}  // namespace virga::expr
