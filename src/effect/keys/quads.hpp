// How the quads of particles and sprites are painted.
#pragma once

#include "effect/keys/common.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Name kBlends[] = {"alpha", "add", "multiply"};
inline constexpr Name kFactors[] = {"zero", "one", "src_color", "one_minus_src_color", "src_alpha",
                             "one_minus_src_alpha", "dst_alpha", "one_minus_dst_alpha", "dst_color",
                             "one_minus_dst_color", "src_alpha_saturate"};
inline constexpr Key kBlend{.name = "blend", .type = Blend, .fallback = R"("alpha")", .choices = kBlends,
    .help = "A mode, or `[source, destination]` factors applied to straight colour."};
inline constexpr Key kOrigin{.name = "origin", .type = Pair, .fallback = "0.5",
    .help = "The quad's point that sits on its position; `[0, 0]` is its bottom left."};
inline constexpr Key kSoftness{.name = "softness", .stage = Emission, .unit = "units", .min = 0,
    .help = "It fades out over this distance in front of the host's depth texture. Absent: it is cut off."};
inline constexpr Key kDistortion{.name = "distortion", .stage = Emission, .unit = "units",
    .help = "Makes it clear, and shifts what lies behind by up to this much, as hot air does."};
inline constexpr Key kNormalMap{.name = "normal_map", .type = Texture, .tables = kTexture, .section = "texture",
    .help = "Its slopes, for `light` and `distortion`, with green up. Absent: those of the texture's alpha."};

inline constexpr Key kLightKeys[] = {
  {.name = "direction", .type = Vector, .stage = Emission, .fallback = "[-0.5, 0.8, 0.4]",
   .help = "Towards a distant light, in the world's axes."},
  {.name = "position", .type = Vector, .stage = Emission, .unit = "units",
   .help = "Of a lamp, from the instance. It takes the place of `direction`."},
  {.name = "range", .stage = Emission, .unit = "units", .fallback = "1", .min = 1e-6,
   .help = "The distance at which a lamp is half as bright."},
  {.name = "color", .type = Color, .stage = Emission, .fallback = R"("#ffffff")", .help = "Of the light."},
  {.name = "intensity", .stage = Emission, .fallback = "1", .min = 0, .help = "Multiplies that colour."},
  {.name = "ambient", .type = Color, .stage = Emission, .fallback = R"("#404650")",
   .help = "The light that reaches every side."},
  {.name = "roundness", .stage = Emission, .fallback = "1", .min = 0, .max = 1,
   .help = "A quad is lit as a card at 0, and as a ball at 1."},
};
inline constexpr schema::Table kLights[] = {{"light", kLightKeys, "One light, which multiplies a layer's colour."}};
inline constexpr Key kLight{.name = "light", .type = Type::Table, .tables = kLights, .help = "Absent: unlit, but for a mesh, which has the default light."};

// clang-format on

}  // namespace virga::schema::keys
