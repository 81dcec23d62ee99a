// How a liquid is drawn.
#pragma once

#include "effect/keys/common.hpp"

namespace virga::schema::keys {

// clang-format off

/// In the order of `LiquidLook`.
inline constexpr Key kLiquidLookKeys[] = {
  {.name = "water", .type = Names, .help = "Clear, darker with depth, and foaming."},
  {.name = "oil", .type = Names, .help = "Glossy and half clear, as oil and honey are."},
  {.name = "slime", .type = Names, .help = "Plump and glowing from within, as slime and jelly are."},
  {.name = "paint", .type = Names, .help = "Glossy and opaque."},
  {.name = "metal", .type = Names, .help = "A mirror."},
  {.name = "lava", .type = Names, .help = "It glows, under plates of crust."},
  {.name = "sand", .type = Names, .help = "Dull grains."},
  {.name = "ice", .type = Names, .help = "Half clear, with facets and cracks."},
  {.name = "stone", .type = Names, .help = "Dull, with facets."},
};
inline constexpr schema::Table kLiquidLooks[] = {
  {"looks", kLiquidLookKeys, "The substances that take each look of the `lit` style."}};

/// The help of a key that only some styles read starts with their names.
inline constexpr Name kSurfaceStyles[] = {"particles", "classic", "lit"};
inline constexpr Key kSurfaceKeys[] = {
  {.name = "style", .type = Choice, .fallback = R"("lit")", .choices = kSurfaceStyles,
   .help = "A disc for each particle, blurred circles cut at a threshold, or a lit, refracting surface."},
  {.name = "size", .stage = Emission, .unit = "spacings", .min = 0, .max = 64,
   .help = "`particles`, `classic`: a disc's or circle's diameter. Absent: 1.6, or 4 for a `texture`."},
  {.name = "blur", .stage = Emission, .unit = "spacings", .fallback = "0.6", .min = 0, .max = 3,
   .help = "`classic`: the standard deviation by which the circle is blurred."},
  {.name = "texture", .type = Texture, .tables = kTexture, .section = "texture",
   .help = "`classic`: takes the place of the blurred circle, with its red times its alpha."},
  {.name = "splat_material", .type = Text,
   .help = "`classic`: names a `[material.NAME]` that draws the circles into the buffer."},
  {.name = "buffer_scale", .stage = Emission, .min = 0.01, .max = 1,
   .help = "`classic`: the resolution of the buffer, as a part of the view's. Absent: as low as the blur allows."},
  {.name = "threshold", .stage = Emission, .fallback = "0.15", .min = 0, .max = 1,
   .help = "`classic`: where the buffer holds less, nothing is drawn."},
  {.name = "border", .stage = Emission, .fallback = "0.3", .min = 0, .max = 1,
   .help = "`classic`: where it holds less than this, the border is."},
  {.name = "border_color", .type = Color, .stage = Emission, .fallback = "[0.2, 0.2, 0.9]",
   .help = "`classic`: of the border."},
  {.name = "fill_color", .type = Color, .stage = Emission, .fallback = R"("#ffffff")",
   .help = "`classic`: of all within the border."},
  {.name = "light", .type = Vector, .stage = Emission, .fallback = "[-0.45, 0.7, 0.55]",
   .help = "`lit`: towards the light, in the world's axes."},
  {.name = "light_color", .type = Color, .stage = Emission, .fallback = R"("#ffffff")",
   .help = "`lit`: multiplies all that does not glow."},
  {.name = "gloss", .stage = Emission, .fallback = "1", .min = 0, .max = 16,
   .help = "`lit`: the strength of highlights and of the bright rim."},
  {.name = "depth", .stage = Emission, .unit = "m", .fallback = "1", .min = 0.001,
   .help = "`lit`: how far under the surface the colour has all but reached its darkest."},
  {.name = "clarity", .stage = Emission, .fallback = "0.5", .min = 0, .max = 1,
   .help = "`lit`: how much shows through; nothing at 0."},
  {.name = "refraction", .stage = Emission, .fallback = "1", .min = 0, .max = 4,
   .help = "`lit`: how strongly it bends and ripples what lies behind."},
  {.name = "foam", .stage = Emission, .fallback = "1", .min = 0, .max = 4,
   .help = "`lit`: how much foam, bubbles and white spray rough water has."},
  {.name = "foam_color", .type = Color, .stage = Emission, .fallback = R"("#f4fbff")",
   .help = "`lit`: of those."},
  {.name = "caustics", .stage = Emission, .fallback = "1", .min = 0, .max = 4,
   .help = "`lit`: the strength of the shafts and nets of light under water."},
  {.name = "looks", .type = Type::Table, .tables = kLiquidLooks,
   .help = "`lit`: which substances look like what. One that is not named looks as its properties suggest."},
};
inline constexpr schema::Table kSurface[] = {{"surface", kSurfaceKeys, "How a liquid is drawn."}};

// clang-format on

}  // namespace virga::schema::keys
