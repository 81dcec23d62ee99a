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
inline constexpr Key kShapeOrigin{.name = "center", .type = Vector, .stage = Birth, .unit = "units",
    .fallback = "[0, 0, 0]", .help = "Its origin, from the layer's `position`."};
inline constexpr Key kPolygonShape[] = {
  kShapeOrigin,
  {.name = "points", .type = Points, .unit = "units", .required = true,
   .help = "Its corners, in order either way round."},
};
inline constexpr Key kChainShape[] = {
  kShapeOrigin,
  {.name = "points", .type = Points, .unit = "units", .required = true, .help = "Its joints, in order."},
  {.name = "loop", .type = Flag, .fallback = "false", .help = "Whether the last joins the first, as in a polygon's outline."},
};
inline constexpr Key kMeshShape[] = {
  kShapeOrigin, kModel,
  {.name = "size", .stage = Birth, .unit = "units", .min = 0,
   .help = "The longest side of its box, which is then centred. Absent: it is as in its file."},
};
inline constexpr Key kImageShape[] = {
  kCenter,
  {.name = "image", .type = Texture, .required = true, .tables = kTexture, .section = "texture",
   .help = "A path from the effect file, a built-in name, or a table."},
  {.name = "size", .type = Pair, .stage = Birth, .unit = "units", .fallback = "1", .min = 0,
   .help = "Width and height. One number is the longer side, and keeps the proportions."},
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
  {"polygon", kPolygonShape, "A flat area, convex or not. Its sides may not cross."},
  {"chain", kChainShape, "Segments end to end. `outward` is their normal: out of a loop, or else to the left."},
  {"mesh", kMeshShape, "A mesh's surface. `outward` is its normal."},
  {"image", kImageShape, "A picture in the xy plane, with births in proportion to its alpha. `pixel` is its colour there."},
};

// clang-format on

}  // namespace virga::schema::keys
