// How a particle layer is drawn.
#pragma once

#include "effect/keys/quads.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Name kFacings[] = {"camera", "axis", "velocity", "perpendicular",
                             "perpendicular_velocity"};
inline constexpr Name kSorts[] = {"none", "depth", "youngest_on_top", "oldest_on_top"};

inline constexpr Key kAppearanceKeys[] = {
  {.name = "size", .type = Pair, .stage = Birth, .unit = "units", .fallback = "0.1", .min = 0,
   .help = "Width and height of the quad at birth."},
  {.name = "rotation", .stage = Birth, .unit = "degrees", .fallback = "0",
   .help = "At birth, counter-clockwise."},
  {.name = "color", .type = Color, .stage = Birth, .fallback = R"("#ffffff")",
   .help = "At birth. Multiplies the texture."},
  {.name = "intensity", .stage = Live, .fallback = "1", .min = 0,
   .help = "Multiplies red, green and blue without a clamp, for HDR."},
  {.name = "texture", .type = Texture, .fallback = R"("soft")", .tables = kTexture, .section = "texture",
   .help = "A path from the effect file, a built-in name, or a table."},
  kBlend, kMaterial, kSoftness, kDistortion, kNormalMap, kLight,
  {.name = "facing", .type = Choice, .fallback = R"("camera")", .choices = kFacings,
   .help = "The quad faces the camera, stands along `axis` or the velocity, or lies across one."},
  {.name = "axis", .type = Vector, .stage = Live, .fallback = "[0, 1, 0]",
   .help = "The common direction of the `axis` and `perpendicular` facings."},
  {.name = "up", .type = Vector, .stage = Live, .fallback = "[0, 1, 0]",
   .help = "Where the top of a perpendicular quad points."},
  {.name = "stretch", .stage = Live, .unit = "s", .fallback = "0", .min = 0,
   .help = "Adds this much of the particle's travel to the quad's height."},
  kOrigin,
  {.name = "sort", .type = Choice, .fallback = R"("none")", .choices = kSorts,
   .help = "Drawing order. `depth` is back to front, across all instances."},
};

// clang-format on

}  // namespace virga::schema::keys
