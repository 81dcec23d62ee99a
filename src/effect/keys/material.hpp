// A material.
#pragma once

#include "effect/keys/common.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Name kWraps[] = {"clamp", "repeat", "mirror"};
inline constexpr Key kSamplerKeys[] = {
  {.name = "texture", .type = Texture, .required = true, .tables = kTexture, .section = "texture",
   .help = "A path from the effect file, or a built-in name."},
  {.name = "wrap", .type = Choice, .fallback = R"("clamp")", .choices = kWraps,
   .help = "What lies beyond its edges."},
  {.name = "filter", .type = Choice, .fallback = R"("linear")", .choices = kFilters,
   .help = "`nearest` keeps texels sharp."},
};
inline constexpr schema::Table kSampler[] = {{"sampler", kSamplerKeys, "A material's texture, with options."}};

inline constexpr Key kMaterialKeys[] = {
  {.name = "fragment", .type = Text, .help = "A GLSL file, from the effect file. Absent: the layer's own look."},
  {.name = "fragment_source", .type = Text, .help = "The GLSL itself, in place of a file."},
  {.name = "vertex", .type = Text, .help = "A GLSL file that may move the corners."},
  {.name = "vertex_source", .type = Text, .help = "The GLSL itself, in place of a file."},
  {.name = "uniforms", .type = Vars, .stage = Emission,
   .help = "Values for the shaders' uniforms. Matrices and arrays are lists, which may nest."},
  {.name = "textures", .type = Textures, .tables = kSampler, .section = "sampler",
   .help = "Images for the shaders' samplers."},
  {.name = "attributes", .type = Vars, .stage = Live,
   .help = "Values of each particle, which both shaders get by these names. `{ stops = … }` is a curve over its life."},
};
inline constexpr schema::Table kMaterials[] = {{"material", kMaterialKeys, "Shaders of your own, and what they are given."}};

// clang-format on

}  // namespace virga::schema::keys
