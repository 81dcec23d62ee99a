// A layer of clouds.
#pragma once

#include "effect/keys/common.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Key kClouds[] = {
  {.name = "name", .type = Text, .help = "Shown in tools."},
  {.name = "amount", .stage = Emission, .fallback = "0.5", .min = 0, .max = 1,
   .help = "From a clear sky to an overcast one."},
  kMaterial,
};

// clang-format on

}  // namespace virga::schema::keys
