// A layer that plays another effect file, and an effect's cues.
#pragma once

#include "effect/keys/common.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Key kInnerEffect[] = {
  {.name = "name", .type = Text, .help = "Its layers are known as `name/layer`. Absent: the file's name."},
  {.name = "path", .type = Text, .required = true, .help = "An effect file, from this one."},
  {.name = "delay", .unit = "s", .fallback = "0", .min = 0, .max = limits::kSchedule,
   .help = "When it starts. In a loop, when it starts in each lap."},
  {.name = "duration", .unit = "s", .min = 0.001, .max = limits::kSchedule,
   .help = "How long after that it is stopped. Absent: when this effect ends."},
  {.name = "params", .type = Vars, .stage = Emission,
   .help = "Values for its params. Like the keys below, they may use this file's params, but not `time`."},
  {.name = "position", .type = Vector, .stage = Emission, .unit = "units", .fallback = "[0, 0, 0]",
   .min = -1e9, .max = 1e9, .help = "From the instance."},
  {.name = "rotation", .stage = Emission, .unit = "degrees", .fallback = "0",
   .help = "Counter-clockwise about `axis`."},
  {.name = "axis", .type = Vector, .fallback = "[0, 0, 1]", .min = -1e9, .max = 1e9,
   .help = "What `rotation` turns it about."},
  {.name = "scale", .stage = Emission, .fallback = "1", .min = 1e-6, .max = 1e6,
   .help = "Scales all of it: places, speeds, forces and sizes."},
  {.name = "tint", .type = Color, .stage = Emission, .fallback = R"("#ffffff")",
   .help = "Multiplies its colours."},
};

inline constexpr Key kCueKeys[] = {
  {.name = "name", .type = Text, .required = true, .help = "What the host's event is called."},
  {.name = "time", .unit = "s", .fallback = "0", .min = 0, .max = limits::kSchedule,
   .help = "From the start, or from that of each lap."},
};
inline constexpr schema::Table kCue[] = {{"cue", kCueKeys, "A moment that the host is told of: for a sound, or a shake."}};

// clang-format on

}  // namespace virga::schema::keys
