// The shapes that particles are born in.
#pragma once

#include "effect/keys/common.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Key kCenter{.name = "center", .type = Vector, .stage = Birth, .unit = "units",
    .fallback = "[0, 0, 0]", .help = "Its middle, from the layer's `position`."};
inline constexpr Key kRadius{.name = "radius", .stage = Birth, .unit = "units", .fallback = "1", .min = 0,
    .help = "Outer radius."};
inline constexpr Key kRadii{.name = "radius", .type = Pair, .stage = Birth, .unit = "units",
    .fallback = "1", .min = 0, .help = "Outer radius; two numbers make an ellipse."};
inline constexpr Key kInnerRadius{.name = "inner_radius", .stage = Birth, .unit = "units", .fallback = "0",
    .min = 0, .help = "Radius of the hollow. Equal to `radius`, it leaves only the surface."};
inline constexpr Key kNormal{.name = "axis", .type = Vector, .stage = Birth, .fallback = "[0, 0, 1]",
    .help = "The normal of its plane."};
inline constexpr Key kAxis{.name = "axis", .type = Vector, .stage = Birth, .fallback = "[0, 1, 0]",
    .help = "The direction of its height."};
inline constexpr Key kHeight{.name = "height", .stage = Birth, .unit = "units", .fallback = "1", .min = 0,
    .help = "Full length along `axis`."};

inline constexpr Key kPoint[] = {kCenter};
inline constexpr Key kLine[] = {
  kCenter,
  {.name = "size", .type = Vector, .stage = Birth, .unit = "units", .fallback = "[1, 0, 0]",
   .help = "The step from one end to the other."},
  {.name = "from", .type = Vector, .stage = Birth, .unit = "units",
   .help = "One end. With `to`, it takes the place of `center` and `size`."},
  {.name = "to", .type = Vector, .stage = Birth, .unit = "units", .help = "The other end."},
};
inline constexpr Key kBox[] = {
  kCenter,
  {.name = "size", .type = Extent, .stage = Birth, .unit = "units", .fallback = "1",
   .min = 0, .help = "Full extents."},
};
inline constexpr Key kCircle[] = {kCenter, kRadii, kNormal};
inline constexpr Key kRing[] = {
  kCenter, kRadii,
  {.name = "inner_radius", .stage = Birth, .unit = "units", .min = 0,
   .help = "Radius of the hole, which has the ring's proportions. Absent: only the rim, where an ellipse is even in angle, not in length."},
  kNormal,
};
inline constexpr Key kSphere[] = {kCenter, kRadius, kInnerRadius};
inline constexpr Key kEllipsoid[] = {
  kCenter,
  {.name = "size", .type = Extent, .stage = Birth, .unit = "units", .fallback = "2",
   .min = 0, .help = "Full extents."},
  {.name = "hollow", .stage = Birth, .fallback = "0", .min = 0, .max = 1,
   .help = "Size of the hollow, as a fraction of `size`."},
};
inline constexpr Key kCylinder[] = {kCenter, kRadius, kInnerRadius, kHeight, kAxis};
inline constexpr Key kCone[] = {
  {.name = "center", .type = Vector, .stage = Birth, .unit = "units", .fallback = "[0, 0, 0]",
   .help = "Its tip, from the layer's `position`."},
  {.name = "radius", .stage = Birth, .unit = "units", .fallback = "1", .min = 0,
   .help = "Radius of its wide end."},
  kHeight, kAxis,
};
inline constexpr schema::Table kShapes[] = {
  {"point", kPoint, "One place."},
  {"line", kLine, "A segment."},
  {"box", kBox, "A solid box, or a rectangle in 2D."},
  {"circle", kCircle, "A filled disc."},
  {"ring", kRing, "A disc with a hole."},
  {"sphere", kSphere, "A ball or a shell; a disc or a ring in 2D."},
  {"ellipsoid", kEllipsoid, "A stretched ball or shell; an ellipse in 2D."},
  {"cylinder", kCylinder, "A rod or a tube."},
  {"cone", kCone, "A solid cone that widens from its tip along `axis`; a triangle in 2D."},
};

// clang-format on

}  // namespace virga::schema::keys
