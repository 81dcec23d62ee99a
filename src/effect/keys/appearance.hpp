// How a particle layer is drawn.
#pragma once

#include "effect/keys/quads.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Name kFacings[] = {"camera", "axis", "velocity", "perpendicular",
                             "perpendicular_velocity"};
inline constexpr Name kSorts[] = {"none", "depth", "youngest_on_top", "oldest_on_top"};

inline constexpr Key kRibbonKeys[] = {
  {.name = "from", .type = Vector, .stage = Birth, .unit = "units",
   .help = "One edge, from the particle and in the emitter's axes: a sword's hilt. With `to`, it takes the place of `size` and `facing`."},
  {.name = "to", .type = Vector, .stage = Birth, .unit = "units", .help = "The other edge, where the texture has its top."},
  {.name = "repeat", .unit = "1/s", .min = 0.001, .max = 1000,
   .help = "Copies of the texture laid down each second, which stay where they are. Absent: one, stretched from head to tail."},
  {.name = "along", .stage = Live,
   .help = "In place of `repeat`: each point's own place along the texture, which repeats after 1."},
  {.name = "subdivisions", .type = Whole, .fallback = "4", .min = 1, .max = 16,
   .help = "Pieces of curve from one particle to the next. 1 gives straight lines."},
};
inline constexpr schema::Table kRibbon[] = {{"ribbon", kRibbonKeys, "A smooth strip through a layer's particles."}};

inline constexpr Key kMeshKeys[] = {
  kModel,
  {.name = "fit", .type = Flag, .fallback = "true",
   .help = "Whether it is centred, with `size` as its longest side. If not, it keeps its file's origin, and `size` multiplies its units."},
  {.name = "rotation", .type = Extent, .stage = Birth, .unit = "degrees", .fallback = "0",
   .help = "At birth: about x, then y, then z."},
  {.name = "spin", .type = Vector, .stage = Live, .unit = "degrees/s", .fallback = "[0, 0, 0]",
   .help = "It turns about this vector, as fast as that is long."},
};
inline constexpr schema::Table kMesh[] = {{"mesh", kMeshKeys, "A solid, lit body for each particle."}};

inline constexpr Key kWrapKeys[] = {
  {.name = "size", .type = Extent, .stage = Birth, .unit = "units", .required = true, .min = 0,
   .help = "Full extents, in the world's axes. Along one of 0, particles are not wrapped."},
  {.name = "fade", .stage = Birth, .fallback = "0.15", .min = 0, .max = 0.5,
   .help = "Particles fade out over this part of the size before each face."},
  {.name = "ahead", .stage = Birth, .unit = "units", .fallback = "0",
   .help = "In perspective, how far the box's centre lies in front of the eye."},
  {.name = "clear", .stage = Birth, .unit = "units", .min = 0,
   .help = "In perspective, particles fade out from this depth to half of it. Absent: they reach the eye."},
};
inline constexpr schema::Table kWrap[] = {{"wrap", kWrapKeys, "A box about the camera, which particles fill and wrap round in."}};

inline constexpr Key kAppearanceKeys[] = {
  {.name = "size", .type = Pair, .stage = Birth, .unit = "units", .fallback = "0.1", .min = 0,
   .help = "Width and height of the quad at birth."},
  {.name = "rotation", .stage = Birth, .unit = "degrees", .fallback = "0",
   .help = "At birth, counter-clockwise."},
  {.name = "color", .type = Color, .stage = Birth, .fallback = R"("#ffffff")",
   .help = "At birth. Multiplies the texture."},
  {.name = "intensity", .stage = Live, .fallback = "1", .min = 0,
   .help = "Multiplies red, green and blue without a clamp, for HDR."},
  {.name = "texture", .type = Texture, .fallback = R"("soft")", .tables = kTexture, .section = "texture",
   .help = "A path from the effect file, a built-in name, or a table. A ribbon has a soft band by default, and a mesh is plain."},
  kBlend, kMaterial, kSoftness, kDistortion, kNormalMap, kLight,
  {.name = "facing", .type = Choice, .fallback = R"("camera")", .choices = kFacings,
   .help = "The quad faces the camera, stands along `axis` or the velocity, or lies across one."},
  {.name = "axis", .type = Vector, .stage = Live, .fallback = "[0, 1, 0]",
   .help = "The common direction of the `axis` and `perpendicular` facings."},
  {.name = "up", .type = Vector, .stage = Live, .fallback = "[0, 1, 0]",
   .help = "Where the top of a perpendicular quad points."},
  {.name = "stretch", .stage = Live, .unit = "s", .fallback = "0", .min = 0,
   .help = "Adds this much of the particle's travel to the quad's height."},
  kOrigin,
  {.name = "sort", .type = Choice, .fallback = R"("none")", .choices = kSorts,
   .help = "Drawing order. `depth` is back to front, across all instances."},
  {.name = "ribbon", .type = Type::Table, .tables = kRibbon,
   .help = "Draws a strip through the particles, as wide as their `size`. `{}` takes the defaults. Absent: quads."},
  {.name = "mesh", .type = Type::Table, .tables = kMesh,
   .help = "Draws a mesh for each particle. Absent: quads."},
  {.name = "wrap", .type = Type::Table, .tables = kWrap,
   .help = "Keeps particles about the camera, for rain and snow. Absent: they are where they are born."},
};

// clang-format on

}  // namespace virga::schema::keys
