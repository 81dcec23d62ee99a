// Shapes in the plane, which liquid fills, and the solids that liquid and particles meet.
#pragma once

#include "effect/keys/common.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Key kFlatCenter{.name = "center", .type = Vector, .unit = "m", .fallback = "[0, 0]",
    .help = "Its middle."};
inline constexpr Key kFlatRadius{.name = "radius", .unit = "m", .fallback = "1", .min = 0,
    .help = "Outer radius."};
inline constexpr Key kFlatFrom{.name = "from", .type = Vector, .unit = "m", .required = true,
    .help = "One end."};
inline constexpr Key kFlatTo{.name = "to", .type = Vector, .unit = "m", .required = true,
    .help = "The other end."};
inline constexpr Key kFlatBox[] = {
  kFlatCenter,
  {.name = "size", .type = Extent, .unit = "m", .fallback = "1", .min = 0, .help = "Full extents."},
  {.name = "angle", .unit = "degrees", .fallback = "0", .help = "Counter-clockwise, about its middle."},
};
inline constexpr Key kFlatCircle[] = {kFlatCenter, kFlatRadius};
inline constexpr Key kFlatRing[] = {
  kFlatCenter, kFlatRadius,
  {.name = "inner_radius", .unit = "m", .min = 0,
   .help = "Radius of the hole. Absent: only the rim, a closed chain."},
};
inline constexpr Key kFlatCapsule[] = {
  kFlatFrom, kFlatTo,
  {.name = "radius", .unit = "m", .required = true, .min = 0, .help = "Half its thickness."},
};
inline constexpr Key kFlatPolygon[] = {
  {.name = "points", .type = Points, .unit = "m", .required = true,
   .help = "Its corners, in order either way round."},
};
inline constexpr Key kFlatChain[] = {
  {.name = "points", .type = Points, .unit = "m", .required = true, .help = "Its joints, in order."},
  {.name = "loop", .type = Flag, .fallback = "false", .help = "Whether the last joins the first."},
};
inline constexpr Key kFlatLine[] = {
  kFlatCenter,
  {.name = "size", .type = Vector, .unit = "m", .fallback = "[1, 0]",
   .help = "The step from one end to the other."},
  {.name = "from", .type = Vector, .unit = "m",
   .help = "One end. With `to`, it takes the place of `center` and `size`."},
  {.name = "to", .type = Vector, .unit = "m", .help = "The other end."},
};
inline constexpr Key kFlatPlane[] = {
  {.name = "point", .type = Vector, .unit = "m", .fallback = "[0, 0]", .help = "On its surface."},
  {.name = "normal", .type = Vector, .fallback = "[0, 1]", .help = "Points out of it."},
};
inline constexpr schema::Table kFlatShapes[] = {
  {"box", kFlatBox, "A rectangle."},
  {"circle", kFlatCircle, "A disc."},
  {"ring", kFlatRing, "A disc with a hole."},
  {"capsule", kFlatCapsule, "A rod with round ends."},
  {"polygon", kFlatPolygon, "Convex or not. Its sides may not cross."},
  {"chain", kFlatChain, "A wall of no thickness, from both sides. Filled, a line of particles."},
  {"line", kFlatLine, "A chain of one piece."},
  {"plane", kFlatPlane, "All that lies behind a line, for 1000 m about `point`."},
};

inline constexpr Key kSolidBox[] = {
  kFlatCenter,
  {.name = "size", .type = Extent, .unit = "m", .fallback = "1", .min = 0,
   .help = "Full extents. With no depth, it is endless along z."},
  kFlatBox[2],
};
inline constexpr schema::Table kSolids[] = {
  {"plane", kFlatPlane, "All that lies behind it; for liquid, within 1000 m of `point`."},
  {"box", kSolidBox, "A block."},
  {"sphere", kFlatCircle, "A ball."},
  {"capsule", kFlatCapsule, "A rod with round ends."},
  {"circle", kFlatCircle, "A disc in the xy plane. Like those below, it is endless along z."},
  {"ring", kFlatRing, "A disc with a hole."},
  {"polygon", kFlatPolygon, "Convex or not. Its sides may not cross."},
  {"chain", kFlatChain, "A wall of no thickness, from both sides."},
  {"line", kFlatLine, "A chain of one piece."},
};

constexpr Key solid(Name help, bool required = true) {
  return {.name = "shape", .type = Type::Table, .required = required, .tables = kSolids,
          .section = "solid", .help = help};
}

constexpr Key flat_shape(Name help) {
  return {.name = "shape", .type = Type::Table, .required = true, .tables = kFlatShapes,
          .section = "flat shape", .help = help};
}

// clang-format on

}  // namespace virga::schema::keys
