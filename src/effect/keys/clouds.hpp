// A layer of clouds.
#pragma once

#include "effect/keys/common.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Name kCloudStyles[] = {"classic", "lit"};
inline constexpr Key kClouds[] = {
  {.name = "name", .type = Text, .help = "Shown in tools."},
  {.name = "style", .type = Choice, .fallback = R"("lit")", .choices = kCloudStyles,
   .help = "Three scrolling textures, or clouds in the light of a sun."},
  {.name = "amount", .stage = Emission, .fallback = "0.5", .min = 0, .max = 1,
   .help = "From a clear sky to an overcast one."},
  {.name = "speed", .fallback = "1", .help = "Multiplies all motion."},
  {.name = "sky", .type = List, .item = Color,
   .help = "Colours from top to bottom. Absent: transparent."},
  kMaterial,
};

// clang-format on

}  // namespace virga::schema::keys
