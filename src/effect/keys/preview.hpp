// What only the tools read.
#pragma once

#include "effect/keys/flat_shapes.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Key kBodyKeys[] = {
  {.name = "name", .type = Text, .help = "Shown in `dump`."},
  flat_shape("Where it starts. It must have an area, unless it has a `spin`."),
  {.name = "density", .fallback = "1", .min = 0.02, .max = 100, .help = "Water is 1."},
  {.name = "spin", .unit = "degrees/s", .min = -3600, .max = 3600,
   .help = "A motor turns it about its centre, which stays where it is. Absent: it is free."},
  {.name = "color", .type = Color, .help = "Absent: wood if it floats, and else iron."},
};
inline constexpr schema::Table kBody[] = {{"body", kBodyKeys, "A rigid body that the tools simulate with Box2D, standing in for a game."}};

inline constexpr Key kPreviewKeys[] = {
  {.name = "center", .type = Vector, .unit = "units",
   .help = "The middle of the view. Absent: that of the particles."},
  {.name = "height", .unit = "units", .min = 1e-6,
   .help = "How much the view shows. Absent: all of the particles."},
  {.name = "eye", .type = Vector, .unit = "units",
   .help = "Where a perspective camera stands. Absent: a flat view down z."},
  {.name = "time", .unit = "s", .min = 0, .max = limits::kSchedule,
   .help = "The moment that a still picture shows, unless one is asked for."},
  {.name = "background", .type = Color, .fallback = R"("#00000000")", .help = "Behind the effect."},
  {.name = "outlines", .type = Flag, .fallback = "false", .help = "Whether to draw colliders and masks."},
  {.name = "body", .type = Tables, .tables = kBody, .help = "Things to float and to stir with."},
};
inline constexpr schema::Table kPreview[] = {{"preview", kPreviewKeys, "How the tools frame an effect."}};

// clang-format on

}  // namespace virga::schema::keys
