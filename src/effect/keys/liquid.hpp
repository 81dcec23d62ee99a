// A liquid layer, and what it meets and is made of.
#pragma once

#include "effect/keys/flat_shapes.hpp"
#include "effect/keys/surface.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Key kPosition{.name = "position", .type = Vector, .stage = Emission, .unit = "m",
    .fallback = "[0, 0]", .help = "Where the shape's origin stands."};
inline constexpr Key kAngle{.name = "angle", .stage = Emission, .unit = "degrees", .fallback = "0",
    .help = "How far the shape is turned about its origin, counter-clockwise."};
inline constexpr Key kPasses{.name = "passes", .type = Names,
    .help = "Substances that go through it, as water through a grate."};
inline constexpr Key kPaint{.name = "color", .type = Color,
    .help = "For the preview's `outlines`, and for a host that draws it."};
inline constexpr Key kOnly{.name = "substances", .type = Names, .help = "Those that it acts on. Absent: all."};
inline constexpr Key kStart{.name = "start", .unit = "s", .fallback = "0", .min = 0, .max = limits::kSchedule,
    .help = "When it begins."};
inline constexpr Key kStop{.name = "stop", .unit = "s", .min = 0, .max = limits::kSchedule,
    .help = "When it ends. Absent: never."};
inline constexpr Key kSubstance{.name = "substance", .type = Text, .fallback = R"("water")",
    .help = "A built-in substance, or one of the file's."};
inline constexpr Key kLifetime{.name = "lifetime", .unit = "s", .fallback = "0", .min = 0,
    .max = limits::kSchedule, .help = "How long each particle lasts; 0 is for ever."};
inline constexpr Key kGroup{.name = "group", .type = Text,
    .help = "Names the particles' group. Elastic or rigid particles of one group hold together."};

inline constexpr Key kColliderKeys[] = {
  {.name = "name", .type = Text, .help = "For the host, and for `collide`."},
  solid("What is solid. Liquid meets its outline, as seen down z."), kPosition, kAngle,
  {.name = "axis", .type = Vector, .fallback = "[0, 0, 1]",
   .help = "What `angle` turns it about. Beside liquid it must be z."},
  {.name = "space", .type = Choice, .fallback = R"("local")", .choices = kSpaces,
   .help = "Whether it goes with the instance, or is placed from the world's origin."},
  kPasses, kPaint,
};
inline constexpr schema::Table kCollider[] = {
  {"collider", kColliderKeys, "A solid that liquid and `collide` meet. It moves if its `position` or `angle` varies."}};

inline constexpr Key kFillKeys[] = {
  flat_shape("Gets one particle in each `spacing`², but not in solids or other liquid."),
  kSubstance,
  {.name = "color", .type = Color, .help = "Absent: the substance's."},
  {.name = "velocity", .type = Vector, .unit = "m/s", .fallback = "[0, 0]", .help = "At the start."},
  {.name = "spin", .unit = "degrees/s", .fallback = "0", .help = "At the start, counter-clockwise."},
  kLifetime,
  {.name = "time", .unit = "s", .fallback = "0", .min = 0, .max = limits::kSchedule,
   .help = "When it appears."},
  {.name = "repeat", .unit = "s", .min = 0.001, .max = limits::kSchedule,
   .help = "The period with which it appears again, at most once a tick. Absent: once."},
  kGroup,
};
inline constexpr schema::Table kFill[] = {{"fill", kFillKeys, "A shape full of liquid."}};

inline constexpr Key kTapKeys[] = {
  {.name = "position", .type = Vector, .stage = Emission, .unit = "m", .fallback = "[0, 0]",
   .help = "The middle of its mouth."},
  {.name = "direction", .type = Vector, .stage = Emission, .fallback = "[0, -1]",
   .help = "Which way it pours."},
  {.name = "speed", .stage = Emission, .unit = "m/s", .fallback = "2", .min = 0,
   .help = "Of the stream. At 0 it is shut."},
  {.name = "velocity", .type = Vector, .stage = Emission, .unit = "m/s",
   .help = "Takes the place of `direction` and `speed`."},
  {.name = "rate", .stage = Emission, .unit = "1/s", .required = true, .min = 0, .max = limits::kCount,
   .help = "Particles each second. The stream is `rate`·`spacing`² / `speed` wide."},
  kSubstance,
  {.name = "color", .type = Color, .stage = Emission, .help = "Absent: the substance's."},
  kLifetime, kStart, kStop, kGroup,
};
inline constexpr schema::Table kTap[] = {{"tap", kTapKeys, "Pours a stream, and holds back while its mouth is blocked."}};

inline constexpr Key kDrainKeys[] = {
  {.name = "name", .type = Text, .help = "By which the host reads its counts."},
  flat_shape("Where it takes them."), kOnly,
};
inline constexpr schema::Table kDrain[] = {{"drain", kDrainKeys, "Removes particles, and counts them by substance."}};

inline constexpr Key kPumpKeys[] = {
  flat_shape("Where it acts."),
  {.name = "acceleration", .type = Vector, .stage = Emission, .unit = "m/s²", .required = true,
   .help = "On top of gravity."},
  {.name = "max_speed", .stage = Emission, .unit = "m/s", .fallback = "0", .min = 0,
   .help = "Beyond this speed along the acceleration it does nothing; 0 is no limit."},
  kOnly,
};
inline constexpr schema::Table kPump[] = {{"pump", kPumpKeys, "Drives the liquid inside a shape."}};

inline constexpr Key kReactionKeys[] = {
  {.name = "a", .type = Text, .required = true, .help = "One substance."},
  {.name = "b", .type = Text, .required = true, .help = "The other."},
  {.name = "a_becomes", .type = Text, .help = "What the particle of `a` turns into. Absent: it is removed."},
  {.name = "b_becomes", .type = Text, .help = "The same for `b`."},
  {.name = "rate", .unit = "1/s", .fallback = "0", .min = 0,
   .help = "How often a pair that stays in touch reacts; 0 is at once."},
};
inline constexpr schema::Table kReaction[] = {{"reaction", kReactionKeys, "What happens where two substances touch."}};

inline constexpr Key kCarveKeys[] = {
  flat_shape("The tool."), kPosition, kAngle,
  {.name = "build", .type = Flag, .fallback = "false", .help = "Makes the mask solid there instead."},
  kStart, kStop,
};
inline constexpr schema::Table kCarve[] = {
  {"carve", kCarveKeys, "Opens the mask where a shape is at `start`, and then wherever the shape moves."}};
inline constexpr Key kMaskKeys[] = {
  {.name = "name", .type = Text, .help = "For the host."},
  kFlatCenter,
  {.name = "size", .type = Pair, .unit = "m", .required = true, .min = 0,
   .help = "The rectangle that it covers."},
  {.name = "pixel", .unit = "m", .min = 1e-6, .help = "A pixel's side. Absent: the `spacing`."},
  {.name = "image", .type = Texture, .tables = kTexture, .section = "texture",
   .help = "Stretched over the rectangle; solid where it is opaque."},
  {.name = "shapes", .type = Tables, .tables = kFlatShapes, .section = "flat shape",
   .help = "Solid too. With neither these nor an `image`, the whole rectangle is solid."},
  kPasses, kPaint,
  {.name = "carve", .type = Tables, .tables = kCarve, .help = "What digs it, in order."},
};
inline constexpr schema::Table kMask[] = {{"mask", kMaskKeys, "Terrain made of pixels, which can be dug."}};

inline constexpr Key kBoundsKeys[] = {
  kFlatCenter,
  {.name = "size", .type = Pair, .unit = "m", .required = true, .min = 1e-4, .help = "Full extents."},
};
inline constexpr schema::Table kBounds[] = {{"bounds", kBoundsKeys, "A rectangle, placed where the instance starts."}};

inline constexpr Key kLiquid[] = {
  {.name = "name", .type = Text, .help = "Shown in tools."},
  {.name = "pool", .type = Text,
   .help = "Names a liquid that all the world's layers with this name share. Absent: each instance has its own."},
  {.name = "spacing", .unit = "m", .fallback = "0.025", .min = 1e-4, .max = 1000,
   .help = "Between particles at rest."},
  {.name = "gravity", .type = Vector, .stage = Emission, .unit = "m/s²", .fallback = "[0, -10]",
   .min = -1000, .max = 1000, .help = "In the world's axes."},
  {.name = "quota", .type = Whole, .min = 1, .max = limits::kCount, .help = "Never more particles at once."},
  {.name = "displace_oldest", .type = Flag, .fallback = "false",
   .help = "At the quota, whether new particles take the place of the oldest, or are not made."},
  {.name = "bounds", .type = Type::Table, .tables = kBounds,
   .help = "Particles that leave this box are removed. Absent: those that fall keep falling."},
  {.name = "surface", .type = Type::Table, .fallback = "{}", .tables = kSurface, .help = "How it is drawn."},
  kMaterial,
  {.name = "fill", .type = Tables, .tables = kFill, .help = "Liquid that appears all at once."},
  {.name = "tap", .type = Tables, .tables = kTap, .help = "Liquid that is poured."},
  {.name = "drain", .type = Tables, .tables = kDrain, .help = "Where it leaves."},
  {.name = "pump", .type = Tables, .tables = kPump, .help = "Where it is driven."},
  {.name = "reaction", .type = Tables, .tables = kReaction, .help = "How its substances change each other."},
  {.name = "mask", .type = Tables, .tables = kMask, .help = "Terrain that can be dug."},
};

inline constexpr Name kForms[] = {"fluid", "elastic", "rigid", "fixed"};
inline constexpr Key kSubstanceKeys[] = {
  {.name = "like", .type = Text,
   .help = "The built-in or earlier substance that gives every absent key. Absent: the built-in one of this name, or water."},
  {.name = "color", .type = Color, .help = "For particles that are given none."},
  {.name = "form", .type = Choice, .choices = kForms,
   .help = "What holds its particles together: nothing, springs, a rigid body, or the world."},
  {.name = "density", .min = 0.05, .max = 20, .help = "Water is 1."},
  {.name = "viscosity", .unit = "m²/s", .min = 0, .max = 100, .help = "Oil is about 0.002, and honey 0.5."},
  {.name = "tension", .min = 0, .max = 1, .help = "How strongly it gathers into beads."},
  {.name = "friction", .min = 0, .max = 2, .help = "The tangent of its steepest slope. Above 0, a fluid is a powder."},
  {.name = "mixing", .min = 0, .max = 1, .help = "How fast it trades colour with other particles that mix."},
  {.name = "repulsion", .min = 0, .max = 1, .help = "How strongly it keeps off particles of other groups."},
  {.name = "stiffness", .min = 0, .max = 1, .help = "For the elastic form."},
  {.name = "damping", .min = 0, .max = 1, .help = "How soon an elastic blob stops wobbling."},
  {.name = "barrier", .type = Flag, .help = "Whether a blob holds liquid back even where it is one particle thick."},
};
inline constexpr schema::Table kSubstances[] = {{"substance", kSubstanceKeys, "What a liquid's particles can be made of."}};

// clang-format on

}  // namespace virga::schema::keys
