// The affectors of a particle layer.
#pragma once

#include "effect/keys/flat_shapes.hpp"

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
inline constexpr Key kSmooth{.name = "smooth", .type = Flag, .fallback = "false",
    .help = "Joins the stops by a curve that never overshoots them and is level at both ends, and not by straight lines."};
inline constexpr Key kColorOverLife[] = {
  {.name = "stops", .type = Stops, .stage = Live, .item = Color,
   .help = "Colours at points of the life."},
  kSmooth,
  {.name = "image", .type = Texture, .tables = kTexture, .section = "texture",
   .help = "In place of `stops`: an image whose top row runs from birth to death."},
};
inline constexpr Key kScale[] = {
  {.name = "rate", .type = Pair, .stage = Live, .unit = "units/s", .required = true,
   .help = "Added to the size each second. Both sides are 0 once either reaches 0."},
};
inline constexpr Key kSizeOverLife[] = {
  {.name = "stops", .type = Stops, .stage = Live, .required = true, .min = 0, .item = Pair,
   .help = "Factors at points of the life."},
  kSmooth,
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
  {.name = "blend", .type = Flag, .fallback = "false", .help = "Whether each frame fades into the next."},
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
inline constexpr Name kOnHit[] = {"bounce", "stick", "die"};
inline constexpr Key kCollide[] = {
  {.name = "colliders", .type = Names, .help = "Those that it meets, by name. Absent: all."},
  {.name = "on_hit", .type = Choice, .fallback = R"("bounce")", .choices = kOnHit,
   .help = "One that sticks rides on the collider for the rest of its life."},
  {.name = "bounce", .stage = Live, .fallback = "0.5", .min = 0, .max = 10,
   .help = "Scales the speed along the normal."},
  {.name = "friction", .stage = Live, .fallback = "0", .min = 0,
   .help = "Coulomb's coefficient, in bounces and in sliding. A particle rests on slopes up to this steep."},
  {.name = "slip", .stage = Live, .fallback = "1", .min = 0, .max = 10,
   .help = "Scales the speed along the surface at each hit. Equal to `bounce`, the whole velocity is scaled."},
  {.name = "radius", .stage = Birth, .unit = "units", .fallback = "0", .min = 0,
   .help = "How far the particle's centre stays from a surface."},
  {.name = "one_sided", .type = Flag, .fallback = "false",
   .help = "Whether one that is behind a plane, or in a solid, flies on. Otherwise it is born on the surface."},
};
inline constexpr Key kJitter[] = {
  {.name = "strength", .type = Extent, .stage = Live, .unit = "units/s²", .required = true,
   .help = "Each step adds up to a 60th of this to each axis of the velocity, either way."},
  {.name = "chance", .stage = Live, .fallback = "1", .min = 0, .max = 1,
   .help = "How likely it is to act in a step."},
  {.name = "keep_speed", .type = Flag, .fallback = "false", .help = "Whether only the direction changes."},
};
inline constexpr Key kFieldCenter{.name = "center", .type = Vector, .stage = Live, .unit = "units",
    .fallback = "[0, 0, 0]", .help = "From the instance, with which it moves."};
inline constexpr Key kFieldRadius{.name = "radius", .stage = Live, .unit = "units", .min = 0,
    .help = "It fades evenly to nothing at this distance. Absent: it has no end."};
inline constexpr Key kFieldFalloff{.name = "falloff", .stage = Live, .fallback = "0", .min = 0, .max = 8,
    .help = "It is divided by this power of the distance; 2 is gravity's."};
inline constexpr Key kFieldCore{.name = "core", .stage = Live, .unit = "units", .fallback = "0.05", .min = 1e-4,
    .help = "Within this distance it fades to nothing at the middle, so that none is flung out."};
inline constexpr Key kAttract[] = {
  kFieldCenter,
  {.name = "strength", .stage = Live, .unit = "units/s²", .required = true,
   .help = "Towards `center`; negative repels."},
  kFieldRadius, kFieldFalloff, kFieldCore,
};
inline constexpr Key kVortex[] = {
  kFieldCenter,
  {.name = "axis", .type = Vector, .stage = Live, .help = "What it turns about. Absent: y, or z in 2D."},
  {.name = "strength", .stage = Live, .unit = "units/s²", .required = true,
   .help = "Counter-clockwise, seen from the tip of `axis`."},
  {.name = "pull", .stage = Live, .unit = "units/s²", .fallback = "0", .help = "Towards the axis."},
  kFieldRadius, kFieldFalloff, kFieldCore,
};
inline constexpr Key kWind[] = {
  solid("Where it blows, from the instance. Absent: everywhere.", false),
  {.name = "acceleration", .type = Vector, .stage = Live, .unit = "units/s²", .required = true,
   .help = "In the instance's axes."},
  {.name = "softness", .stage = Live, .unit = "units", .fallback = "0", .min = 0,
   .help = "How far inside the shape it reaches its full strength."},
};
inline constexpr Key kTurbulence[] = {
  {.name = "strength", .type = Extent, .stage = Live, .unit = "units/s²", .required = true,
   .help = "The root mean square of the acceleration."},
  {.name = "scale", .stage = Live, .unit = "units", .fallback = "1", .min = 1e-6,
   .help = "The width of an eddy."},
  {.name = "frequency", .stage = Live, .unit = "1/s", .fallback = "0.25", .min = 0,
   .help = "How often the pattern renews itself. 0 holds it still."},
  {.name = "octaves", .type = Whole, .fallback = "1", .min = 1, .max = 4,
   .help = "Each further one adds eddies of half the width and half the strength."},
};
inline constexpr Key kLimit[] = {
  {.name = "speed", .stage = Live, .unit = "units/s", .required = true, .min = 0,
   .help = "The highest speed."},
};
inline constexpr Key kKill[] = {
  solid("Ends those that touch it, however fast. From the instance.", false),
  {.name = "outside", .type = Flag, .fallback = "false", .help = "Ends those that leave `shape` instead."},
  {.name = "when", .stage = Live, .help = "Ends those for which this is not 0 after a step; with a `shape`, only there."},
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
  {"collide", kCollide, "Meets the effect's colliders. This and those below make a layer stepped."},
  {"jitter", kJitter, "Changes the velocity at random, except at rest on a collider."},
  {"attract", kAttract, "Pulls towards a point."},
  {"vortex", kVortex, "Pushes round an axis."},
  {"wind", kWind, "Accelerates inside a region."},
  {"turbulence", kTurbulence, "Stirs with curl noise: eddies that neither gather nor thin the particles."},
  {"limit", kLimit, "Caps the speed."},
  {"kill", kKill, "Ends lives early."},
};

// clang-format on

}  // namespace virga::schema::keys
