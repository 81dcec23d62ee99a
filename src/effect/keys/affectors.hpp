// The affectors of a particle layer.
#pragma once

#include "effect/keys/common.hpp"

namespace virga::schema::keys {

// clang-format off

inline constexpr Key kForce[] = {
  {.name = "acceleration", .type = Vector, .stage = Live, .unit = "units/s²", .required = true,
   .help = "In the world's axes. In the emitter's, if it reads `position` or `velocity` or the layer is local."},
};
inline constexpr Key kDrag[] = {
  {.name = "rate", .stage = Live, .unit = "1/s", .required = true, .min = 0,
   .help = "dv/dt = −rate·v."},
};
inline constexpr Key kFade[] = {
  {.name = "rate", .type = Rates, .stage = Live, .unit = "1/s", .required = true,
   .help = "Added to the colour each second; the result stays within 0..1."},
};
inline constexpr Key kColorOverLife[] = {
  {.name = "stops", .type = Stops, .stage = Live, .item = Color,
   .help = "Colours at points of the life, with straight lines between them."},
  {.name = "image", .type = Texture, .tables = kTexture, .section = "texture",
   .help = "In place of `stops`: an image whose top row runs from birth to death."},
};
inline constexpr Key kScale[] = {
  {.name = "rate", .type = Pair, .stage = Live, .unit = "units/s", .required = true,
   .help = "Added to the size each second. Both sides are 0 once either reaches 0."},
};
inline constexpr Key kSizeOverLife[] = {
  {.name = "stops", .type = Stops, .stage = Live, .required = true, .min = 0, .item = Pair,
   .help = "Factors at points of the life, with straight lines between them."},
};
inline constexpr Key kSpin[] = {
  {.name = "speed", .stage = Live, .unit = "degrees/s", .required = true,
   .help = "Counter-clockwise."},
};
inline constexpr Key kFlipbook[] = {
  {.name = "columns", .type = Whole, .fallback = "1", .min = 1, .max = 256,
   .help = "Cells across the texture."},
  {.name = "rows", .type = Whole, .fallback = "1", .min = 1, .max = 256,
   .help = "Cells down the texture."},
  {.name = "frames", .type = Whole, .min = 1, .max = 65536,
   .help = "Cells in use, in rows from the top left. Absent: all."},
  {.name = "duration", .stage = Birth, .unit = "s", .min = 0,
   .help = "Time for one pass, which repeats; 0 holds the first frame. Absent: the life."},
  {.name = "first", .stage = Birth, .fallback = "0", .min = 0,
   .help = "The frame shown at birth, rounded down."},
};
inline constexpr Key kSet[] = {
  {.name = "position", .type = Vector, .stage = Live, .unit = "units",
   .help = "Replaces the position. The velocity follows the new path."},
  {.name = "size", .type = Pair, .stage = Live, .unit = "units", .min = 0,
   .help = "Replaces the size."},
  {.name = "rotation", .stage = Live, .unit = "degrees", .help = "Replaces the rotation."},
  {.name = "color", .type = Color, .stage = Live, .help = "Replaces the colour."},
};
inline constexpr Key kOrbit[] = {
  {.name = "speed", .stage = Live, .unit = "degrees/s", .required = true,
   .help = "Counter-clockwise, seen from the tip of `axis`."},
  {.name = "axis", .type = Vector, .stage = Live,
   .help = "What it turns about. Absent: y, or z in 2D."},
  {.name = "center", .type = Vector, .stage = Live, .unit = "units",
   .help = "A point of the axis. Absent: the layer's `position`."},
};
inline constexpr Key kWander[] = {
  {.name = "strength", .type = Extent, .stage = Live, .unit = "units", .required = true,
   .help = "The farthest it strays along each axis."},
  {.name = "frequency", .stage = Live, .unit = "1/s", .fallback = "1", .min = 0,
   .help = "Changes of course each second."},
};
inline constexpr schema::Table kAffectors[] = {
  {"force", kForce, "Accelerates. All forces and drags of a layer are solved together, first."},
  {"drag", kDrag, "Slows in proportion to speed."},
  {"fade", kFade, "Changes the colour at a rate."},
  {"color_over_life", kColorOverLife, "Multiplies the colour by a gradient."},
  {"scale", kScale, "Changes the size at a rate."},
  {"size_over_life", kSizeOverLife, "Multiplies the size by a curve."},
  {"spin", kSpin, "Changes the rotation at a rate."},
  {"flipbook", kFlipbook, "Plays the texture's cells as an animation."},
  {"set", kSet, "Replaces values by expressions."},
  {"orbit", kOrbit, "Carries the particle round an axis."},
  {"wander", kWander, "Adds a smooth random path of the particle's own, from 0 at birth."},
};

// clang-format on

}  // namespace virga::schema::keys
