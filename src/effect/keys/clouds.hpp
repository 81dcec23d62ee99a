// A layer of clouds.
#pragma once

#include "effect/keys/common.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Name kCloudStyles[] = {"classic", "lit"};
inline constexpr Name kCloudViews[] = {"side", "horizon", "shadows"};
inline constexpr Key kClouds[] = {
  {.name = "name", .type = Text, .help = "Shown in tools."},
  {.name = "style", .type = Choice, .fallback = R"("lit")", .choices = kCloudStyles,
   .help = "Three scrolling textures, or solid clouds in the light of a sun."},
  {.name = "amount", .stage = Emission, .fallback = "0.5", .min = 0, .max = 1,
   .help = "From a clear sky to an overcast one."},
  {.name = "speed", .stage = Emission, .min = -1000, .max = 1000,
   .help = "Multiplies all motion. Absent: 1, or 0.1 for `classic`."},
  {.name = "sky", .type = List, .stage = Emission, .item = Color,
   .help = "Up to 16, from top to bottom; for `lit`, by day. Absent: transparent."},
  {.name = "color", .type = Color, .stage = Emission,
   .help = "Multiplies the clouds, or is that of their shadows. Absent: white, or a dark blue."},
  kMaterial,
  {.name = "textures", .type = List, .tables = kTexture, .section = "texture", .item = Texture,
   .help = "For `classic`: three images that repeat. Absent: generated noise."},
  {.name = "view", .type = Choice, .fallback = R"("side")", .choices = kCloudViews,
   .help = "For `lit`, as are the rest: a backdrop, a sky that recedes and follows a perspective "
           "camera, or shadows on the instance's xy plane."},
  {.name = "size", .unit = "units", .min = 1e-6, .max = 1e9,
   .help = "A typical cloud's width, and so how little the camera moves it. Absent: 40 from the "
           "side, 1000 to the horizon, 10 for shadows."},
  {.name = "wind", .type = Vector, .stage = Emission, .unit = "sizes/min", .fallback = "[1.5, 0]",
   .min = -1000, .max = 1000, .help = "To the right, and away from the viewer or up the ground."},
  {.name = "evolve", .stage = Emission, .fallback = "1", .min = 0, .max = 1000,
   .help = "How fast shapes change."},
  {.name = "sun_elevation", .stage = Emission, .unit = "degrees", .fallback = "38",
   .min = -90, .max = 90,
   .help = "Sunset is about 0. Below -12 it is night, with a moon as far above the horizon."},
  {.name = "sun_azimuth", .stage = Emission, .unit = "degrees", .fallback = "-105",
   .help = "0 is straight ahead or up the ground, 90 to the right and 180 behind."},
  {.name = "sunset_sky", .type = List, .stage = Emission,
   .fallback = R"(["#2b4a7e", "#526f9f", "#9591aa", "#e2a783", "#f5924e"])", .item = Color,
   .help = "What `sky` becomes as the sun sets,"},
  {.name = "night_sky", .type = List, .stage = Emission,
   .fallback = R"(["#040816", "#0a1329", "#192a48"])", .item = Color, .help = "and at night."},
  {.name = "wisps", .stage = Emission, .fallback = "0.5", .min = 0, .max = 1,
   .help = "How much cirrus lies high above."},
  {.name = "horizon", .stage = Emission, .min = -1, .max = 1,
   .help = "Its height in the view, from 0 at the bottom to 1, where no perspective camera is "
           "followed. Absent: -0.05 from the side, or else 0.1."},
  {.name = "quality", .fallback = "1", .min = 0.1, .max = 16,
   .help = "Multiplies the number of rays, and so the cost, up to one for each pixel."},
};

// clang-format on

}  // namespace virga::schema::keys
