// A particle layer.
#pragma once

#include "effect/keys/affectors.hpp"
#include "effect/keys/appearance.hpp"
#include "effect/keys/shapes.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Key kBurstKeys[] = {
  {.name = "time", .unit = "s", .fallback = "0", .min = 0, .max = limits::kSchedule,
   .help = "When, in the layer's schedule."},
  {.name = "count", .stage = Emission, .required = true, .min = 0, .max = limits::kCount,
   .help = "How many, rounded to the nearest."},
};
inline constexpr schema::Table kBurst[] = {{"burst", kBurstKeys, "Many births at one moment."}};

inline constexpr Name kTriggers[] = {"birth", "path", "death", "collision"};
inline constexpr Key kParentKeys[] = {
  {.name = "layer", .type = Text, .required = true, .help = "The `name` of a particle layer."},
  {.name = "on", .type = Choice, .required = true, .choices = kTriggers,
   .help = "What sets this layer's `bursts` and `rate` off, and where. `path` follows the parent for all its life."},
};
inline constexpr schema::Table kParent[] = {{"parent", kParentKeys, "Makes a layer a sub-emitter."}};

inline constexpr Key kBirthKeys[] = {
  {.name = "name", .type = Text,
   .help = "Shown in tools. It also seeds the layer, so named layers can be reordered."},
  {.name = "dimensions", .type = Whole, .fallback = "3", .min = 2, .max = 3,
   .help = "2 keeps births in the xy plane."},
  {.name = "space", .type = Choice, .fallback = R"("world")", .choices = kSpaces,
   .help = "Whether particles stay behind a moving emitter, or go with it."},
  {.name = "vars", .type = Vars, .stage = Live, .help = "Names for values that several keys share."},
  {.name = "parent", .type = Type::Table, .tables = kParent,
   .help = "Each particle of that layer is this one's emitter. Absent: the instance is."},
  {.name = "visible", .type = Flag, .fallback = "true",
   .help = "`false` leaves it undrawn, for a layer that only has children or sends events."},
  {.name = "rate", .stage = Emission, .unit = "1/s", .fallback = "0", .min = 0,
   .help = "Births each second, the first at `start`."},
  {.name = "rate_per_distance", .stage = Emission, .unit = "1/unit", .fallback = "0", .min = 0,
   .help = "Births for each unit that the emitter travels."},
  {.name = "bursts", .type = Tables, .tables = kBurst, .help = "Births at set moments."},
  {.name = "start", .unit = "s", .fallback = "0", .min = 0, .max = limits::kSchedule,
   .help = "When the two rates switch on."},
  {.name = "stop", .unit = "s", .min = 0, .max = limits::kSchedule,
   .help = "When they switch off. Absent: never."},
  {.name = "repeat", .unit = "s", .min = 0.001, .max = limits::kSchedule,
   .help = "The period with which `start`, `stop` and `bursts` come again. Absent: once."},
  {.name = "prewarm", .unit = "s", .fallback = "0", .min = 0, .max = limits::kSchedule,
   .help = "How far the layer's whole schedule has already run at time 0. `true` is its longest life, with default params."},
  {.name = "quota", .type = Whole, .min = 0, .max = limits::kCount,
   .help = "Never more alive at once."},
  {.name = "life", .stage = Birth, .unit = "s", .fallback = "1", .min = 0, .max = limits::kLife,
   .help = "How long a particle lives."},
  {.name = "position", .type = Vector, .stage = Birth, .unit = "units", .fallback = "[0, 0, 0]",
   .help = "Where the shape stands, from the instance."},
  {.name = "shape", .type = Type::Table, .tables = kShapes,
   .help = "Where particles are born, uniformly. Absent: a point."},
  {.name = "direction", .type = Vector, .stage = Birth, .fallback = "[0, 1, 0]",
   .help = "Axis of the cone of flight. `\"outward\"` points away from the shape's centre."},
  {.name = "spread", .stage = Birth, .unit = "degrees", .fallback = "0", .min = 0, .max = 180,
   .help = "Half-angle of that cone, uniform in solid angle; a fan in 2D."},
  {.name = "speed", .stage = Birth, .unit = "units/s", .fallback = "0", .help = "At birth."},
  {.name = "inherit_velocity", .stage = Birth, .fallback = "0",
   .help = "Adds this share of the parent's velocity, or of the emitter's."},
  {.name = "inherit_color", .stage = Birth, .fallback = "0", .min = 0, .max = 1,
   .help = "How far the parent's red, green and blue multiply `color`."},
  {.name = "events", .type = Names,
   .help = "What the game is told of: `collision`, `death` or both. Absent: nothing."},
};
inline constexpr Key kAffectorKeys[] = {
  {.name = "affector", .type = Tables, .tables = kAffectors,
   .help = "What happens to a particle as it ages, in order."},
};
inline constexpr auto kParticles = joined(kBirthKeys, kAppearanceKeys, kAffectorKeys);

// clang-format on

}  // namespace virga::schema::keys
