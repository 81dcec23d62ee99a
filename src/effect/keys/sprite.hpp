// A sprite layer.
#pragma once

#include "effect/keys/quads.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Name kSpriteFacings[] = {"camera", "plane"};
inline constexpr Key kSprite[] = {
  {.name = "name", .type = Text, .help = "Shown in tools."},
  {.name = "position", .type = Vector, .stage = Emission, .unit = "units", .fallback = "[0, 0, 0]",
   .help = "From the instance. It needs a `size`."},
  {.name = "size", .type = Pair, .stage = Emission, .unit = "units", .min = 0,
   .help = "Width and height. Absent: it fills the view."},
  {.name = "rotation", .stage = Emission, .unit = "degrees", .fallback = "0",
   .help = "Counter-clockwise. It needs a `size`."},
  {.name = "color", .type = Color, .stage = Emission, .fallback = R"("#ffffff")",
   .help = "Multiplies the texture."},
  {.name = "intensity", .stage = Emission, .fallback = "1", .min = 0,
   .help = "Multiplies red, green and blue without a clamp, for HDR."},
  {.name = "texture", .type = Texture, .tables = kTexture, .section = "texture",
   .help = "A path from the effect file, a built-in name, or a table. Absent: plain white."},
  kBlend, kMaterial, kSoftness, kDistortion, kNormalMap, kLight,
  {.name = "facing", .type = Choice, .fallback = R"("camera")", .choices = kSpriteFacings,
   .help = "It faces the camera, or lies in the instance's xy plane."},
  kOrigin,
};

// clang-format on

}  // namespace virga::schema::keys
