// How a liquid is drawn.
#pragma once

#include "effect/keys/common.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Name kStyles[] = {"particles"};
inline constexpr Key kSurfaceKeys[] = {
  {.name = "style", .type = Choice, .fallback = R"("particles")", .choices = kStyles,
   .help = "`particles` is a disc for each particle."},
};
inline constexpr schema::Table kSurface[] = {{"surface", kSurfaceKeys, "How a liquid is drawn."}};

// clang-format on

}  // namespace virga::schema::keys
