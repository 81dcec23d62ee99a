// The one declaration of every key of the effect format.
#include "virga/schema.hpp"

#include <algorithm>

#include "effect/limits.hpp"

namespace virga::schema {
namespace {

using enum Stage;
using enum Type;
using Name = std::string_view;

// clang-format off

constexpr Key kCenter{.name = "center", .type = Vector, .stage = Birth, .unit = "units",
    .fallback = "[0, 0, 0]", .help = "Its middle, from the layer's `position`."};
constexpr Key kRadius{.name = "radius", .stage = Birth, .unit = "units", .fallback = "1", .min = 0,
    .help = "Outer radius."};
constexpr Key kRadii{.name = "radius", .type = Pair, .stage = Birth, .unit = "units",
    .fallback = "1", .min = 0, .help = "Outer radius; two numbers make an ellipse."};
constexpr Key kInnerRadius{.name = "inner_radius", .stage = Birth, .unit = "units", .fallback = "0",
    .min = 0, .help = "Radius of the hollow. Equal to `radius`, it leaves only the surface."};
constexpr Key kNormal{.name = "axis", .type = Vector, .stage = Birth, .fallback = "[0, 0, 1]",
    .help = "The normal of its plane."};
constexpr Key kAxis{.name = "axis", .type = Vector, .stage = Birth, .fallback = "[0, 1, 0]",
    .help = "The direction of its height."};
constexpr Key kHeight{.name = "height", .stage = Birth, .unit = "units", .fallback = "1", .min = 0,
    .help = "Full length along `axis`."};

constexpr Key kPoint[] = {kCenter};
constexpr Key kLine[] = {
  kCenter,
  {.name = "size", .type = Vector, .stage = Birth, .unit = "units", .fallback = "[1, 0, 0]",
   .help = "The step from one end to the other."},
  {.name = "from", .type = Vector, .stage = Birth, .unit = "units",
   .help = "One end. With `to`, it takes the place of `center` and `size`."},
  {.name = "to", .type = Vector, .stage = Birth, .unit = "units", .help = "The other end."},
};
constexpr Key kBox[] = {
  kCenter,
  {.name = "size", .type = Extent, .stage = Birth, .unit = "units", .fallback = "1",
   .min = 0, .help = "Full extents."},
};
constexpr Key kCircle[] = {kCenter, kRadii, kNormal};
constexpr Key kRing[] = {
  kCenter, kRadii,
  {.name = "inner_radius", .stage = Birth, .unit = "units", .min = 0,
   .help = "Radius of the hole, which has the ring's proportions. Absent: only the rim, where an ellipse is even in angle, not in length."},
  kNormal,
};
constexpr Key kSphere[] = {kCenter, kRadius, kInnerRadius};
constexpr Key kEllipsoid[] = {
  kCenter,
  {.name = "size", .type = Extent, .stage = Birth, .unit = "units", .fallback = "2",
   .min = 0, .help = "Full extents."},
  {.name = "hollow", .stage = Birth, .fallback = "0", .min = 0, .max = 1,
   .help = "Size of the hollow, as a fraction of `size`."},
};
constexpr Key kCylinder[] = {kCenter, kRadius, kInnerRadius, kHeight, kAxis};
constexpr Key kCone[] = {
  {.name = "center", .type = Vector, .stage = Birth, .unit = "units", .fallback = "[0, 0, 0]",
   .help = "Its tip, from the layer's `position`."},
  {.name = "radius", .stage = Birth, .unit = "units", .fallback = "1", .min = 0,
   .help = "Radius of its wide end."},
  kHeight, kAxis,
};
constexpr schema::Table kShapes[] = {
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

constexpr Name kFilters[] = {"linear", "nearest"};
constexpr Key kTextureKeys[] = {
  {.name = "image", .type = Text, .required = true, .help = "A path or a built-in name."},
  {.name = "region", .type = Region, .unit = "pixels", .min = 0,
   .help = "The part of an atlas to use. Absent: all."},
  {.name = "filter", .type = Choice, .fallback = R"("linear")", .choices = kFilters,
   .help = "`nearest` keeps pixel art sharp."},
};
constexpr schema::Table kTexture[] = {{"texture", kTextureKeys, "A texture with options."}};

constexpr Key kForce[] = {
  {.name = "acceleration", .type = Vector, .stage = Live, .unit = "units/s²", .required = true,
   .help = "In the world's axes. In the emitter's, if it reads `position` or `velocity` or the layer is local."},
};
constexpr Key kDrag[] = {
  {.name = "rate", .stage = Live, .unit = "1/s", .required = true, .min = 0,
   .help = "dv/dt = −rate·v."},
};
constexpr Key kFade[] = {
  {.name = "rate", .type = Rates, .stage = Live, .unit = "1/s", .required = true,
   .help = "Added to the colour each second; the result stays within 0..1."},
};
constexpr Key kColorOverLife[] = {
  {.name = "stops", .type = Stops, .stage = Live, .item = Color,
   .help = "Colours at points of the life, with straight lines between them."},
  {.name = "image", .type = Texture, .tables = kTexture, .section = "texture",
   .help = "In place of `stops`: an image whose top row runs from birth to death."},
};
constexpr Key kScale[] = {
  {.name = "rate", .type = Pair, .stage = Live, .unit = "units/s", .required = true,
   .help = "Added to the size each second. Both sides are 0 once either reaches 0."},
};
constexpr Key kSizeOverLife[] = {
  {.name = "stops", .type = Stops, .stage = Live, .required = true, .min = 0, .item = Pair,
   .help = "Factors at points of the life, with straight lines between them."},
};
constexpr Key kSpin[] = {
  {.name = "speed", .stage = Live, .unit = "degrees/s", .required = true,
   .help = "Counter-clockwise."},
};
constexpr Key kFlipbook[] = {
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
constexpr Key kSet[] = {
  {.name = "position", .type = Vector, .stage = Live, .unit = "units",
   .help = "Replaces the position. The velocity follows the new path."},
  {.name = "size", .type = Pair, .stage = Live, .unit = "units", .min = 0,
   .help = "Replaces the size."},
  {.name = "rotation", .stage = Live, .unit = "degrees", .help = "Replaces the rotation."},
  {.name = "color", .type = Color, .stage = Live, .help = "Replaces the colour."},
};
constexpr Key kOrbit[] = {
  {.name = "speed", .stage = Live, .unit = "degrees/s", .required = true,
   .help = "Counter-clockwise, seen from the tip of `axis`."},
  {.name = "axis", .type = Vector, .stage = Live,
   .help = "What it turns about. Absent: y, or z in 2D."},
  {.name = "center", .type = Vector, .stage = Live, .unit = "units",
   .help = "A point of the axis. Absent: the layer's `position`."},
};
constexpr Key kWander[] = {
  {.name = "strength", .type = Extent, .stage = Live, .unit = "units", .required = true,
   .help = "The farthest it strays along each axis."},
  {.name = "frequency", .stage = Live, .unit = "1/s", .fallback = "1", .min = 0,
   .help = "Changes of course each second."},
};
constexpr schema::Table kAffectors[] = {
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

constexpr Key kBurstKeys[] = {
  {.name = "time", .unit = "s", .fallback = "0", .min = 0, .max = limits::kSchedule,
   .help = "When, in the layer's schedule."},
  {.name = "count", .stage = Emission, .required = true, .min = 0, .max = limits::kCount,
   .help = "How many, rounded to the nearest."},
};
constexpr schema::Table kBurst[] = {{"burst", kBurstKeys, "Many births at one moment."}};

constexpr Name kSpaces[] = {"world", "local"};
constexpr Name kBlends[] = {"alpha", "add", "multiply"};
constexpr Name kFacings[] = {"camera", "axis", "velocity", "perpendicular",
                             "perpendicular_velocity"};
constexpr Name kSorts[] = {"none", "depth", "youngest_on_top", "oldest_on_top"};
constexpr Name kFactors[] = {"zero", "one", "src_color", "one_minus_src_color", "src_alpha",
                             "one_minus_src_alpha", "dst_alpha", "one_minus_dst_alpha", "dst_color",
                             "one_minus_dst_color", "src_alpha_saturate"};

constexpr Key kParticles[] = {
  {.name = "name", .type = Text,
   .help = "Shown in tools. It also seeds the layer, so named layers can be reordered."},
  {.name = "dimensions", .type = Whole, .fallback = "3", .min = 2, .max = 3,
   .help = "2 keeps births in the xy plane."},
  {.name = "space", .type = Choice, .fallback = R"("world")", .choices = kSpaces,
   .help = "Whether particles stay behind a moving emitter, or go with it."},
  {.name = "vars", .type = Vars, .stage = Live, .help = "Names for values that several keys share."},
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
  {.name = "size", .type = Pair, .stage = Birth, .unit = "units", .fallback = "0.1", .min = 0,
   .help = "Width and height of the quad at birth."},
  {.name = "rotation", .stage = Birth, .unit = "degrees", .fallback = "0",
   .help = "At birth, counter-clockwise."},
  {.name = "color", .type = Color, .stage = Birth, .fallback = R"("#ffffff")",
   .help = "At birth. Multiplies the texture."},
  {.name = "intensity", .stage = Live, .fallback = "1", .min = 0,
   .help = "Multiplies red, green and blue without a clamp, for HDR."},
  {.name = "texture", .type = Texture, .fallback = R"("soft")", .tables = kTexture, .section = "texture",
   .help = "A path from the effect file, a built-in name, or a table."},
  {.name = "blend", .type = Blend, .fallback = R"("alpha")", .choices = kBlends,
   .help = "A mode, or `[source, destination]` factors applied to straight colour."},
  {.name = "facing", .type = Choice, .fallback = R"("camera")", .choices = kFacings,
   .help = "The quad faces the camera, stands along `axis` or the velocity, or lies across one."},
  {.name = "axis", .type = Vector, .stage = Live, .fallback = "[0, 1, 0]",
   .help = "The common direction of the `axis` and `perpendicular` facings."},
  {.name = "up", .type = Vector, .stage = Live, .fallback = "[0, 1, 0]",
   .help = "Where the top of a perpendicular quad points."},
  {.name = "stretch", .stage = Live, .unit = "s", .fallback = "0", .min = 0,
   .help = "Adds this much of the particle's travel to the quad's height."},
  {.name = "origin", .type = Pair, .fallback = "0.5",
   .help = "The quad's point that sits on the particle; `[0, 0]` is its bottom left."},
  {.name = "sort", .type = Choice, .fallback = R"("none")", .choices = kSorts,
   .help = "Drawing order. `depth` is back to front, across all instances."},
  {.name = "affector", .type = Tables, .tables = kAffectors,
   .help = "What happens to a particle as it ages, in order."},
};

// Shapes in the plane, which liquid fills and meets.

constexpr Key kFlatCenter{.name = "center", .type = Vector, .unit = "m", .fallback = "[0, 0]",
    .help = "Its middle."};
constexpr Key kFlatRadius{.name = "radius", .unit = "m", .fallback = "1", .min = 0,
    .help = "Outer radius."};
constexpr Key kFlatFrom{.name = "from", .type = Vector, .unit = "m", .required = true,
    .help = "One end."};
constexpr Key kFlatTo{.name = "to", .type = Vector, .unit = "m", .required = true,
    .help = "The other end."};
constexpr Key kFlatBox[] = {
  kFlatCenter,
  {.name = "size", .type = Extent, .unit = "m", .fallback = "1", .min = 0, .help = "Full extents."},
  {.name = "angle", .unit = "degrees", .fallback = "0", .help = "Counter-clockwise, about its middle."},
};
constexpr Key kFlatCircle[] = {kFlatCenter, kFlatRadius};
constexpr Key kFlatRing[] = {
  kFlatCenter, kFlatRadius,
  {.name = "inner_radius", .unit = "m", .min = 0,
   .help = "Radius of the hole. Absent: only the rim, a closed chain."},
};
constexpr Key kFlatCapsule[] = {
  kFlatFrom, kFlatTo,
  {.name = "radius", .unit = "m", .required = true, .min = 0, .help = "Half its thickness."},
};
constexpr Key kFlatPolygon[] = {
  {.name = "points", .type = Points, .unit = "m", .required = true,
   .help = "Its corners, in order either way round."},
};
constexpr Key kFlatChain[] = {
  {.name = "points", .type = Points, .unit = "m", .required = true, .help = "Its joints, in order."},
  {.name = "loop", .type = Flag, .fallback = "false", .help = "Whether the last joins the first."},
};
constexpr Key kFlatLine[] = {
  kFlatCenter,
  {.name = "size", .type = Vector, .unit = "m", .fallback = "[1, 0]",
   .help = "The step from one end to the other."},
  {.name = "from", .type = Vector, .unit = "m",
   .help = "One end. With `to`, it takes the place of `center` and `size`."},
  {.name = "to", .type = Vector, .unit = "m", .help = "The other end."},
};
constexpr Key kFlatPlane[] = {
  {.name = "point", .type = Vector, .unit = "m", .fallback = "[0, 0]", .help = "On its surface."},
  {.name = "normal", .type = Vector, .fallback = "[0, 1]", .help = "Points out of it."},
};
constexpr schema::Table kFlatShapes[] = {
  {"box", kFlatBox, "A rectangle."},
  {"circle", kFlatCircle, "A disc."},
  {"ring", kFlatRing, "A disc with a hole."},
  {"capsule", kFlatCapsule, "A rod with round ends."},
  {"polygon", kFlatPolygon, "Convex or not. Its sides may not cross."},
  {"chain", kFlatChain, "A wall of no thickness, from both sides. Filled, a line of particles."},
  {"line", kFlatLine, "A chain of one piece."},
  {"plane", kFlatPlane, "All that lies behind a line, for 1000 m about `point`."},
};

constexpr Key flat_shape(Name help) {
  return {.name = "shape", .type = Type::Table, .required = true, .tables = kFlatShapes,
          .section = "flat shape", .help = help};
}

constexpr Key kPosition{.name = "position", .type = Vector, .stage = Emission, .unit = "m",
    .fallback = "[0, 0]", .help = "Where the shape's origin stands."};
constexpr Key kAngle{.name = "angle", .stage = Emission, .unit = "degrees", .fallback = "0",
    .help = "How far the shape is turned about its origin, counter-clockwise."};
constexpr Key kPasses{.name = "passes", .type = Names,
    .help = "Substances that go through it, as water through a grate."};
constexpr Key kPaint{.name = "color", .type = Color,
    .help = "For the preview's `outlines`, and for a host that draws it."};
constexpr Key kOnly{.name = "substances", .type = Names, .help = "Those that it acts on. Absent: all."};
constexpr Key kStart{.name = "start", .unit = "s", .fallback = "0", .min = 0, .max = limits::kSchedule,
    .help = "When it begins."};
constexpr Key kStop{.name = "stop", .unit = "s", .min = 0, .max = limits::kSchedule,
    .help = "When it ends. Absent: never."};
constexpr Key kSubstance{.name = "substance", .type = Text, .fallback = R"("water")",
    .help = "A built-in substance, or one of the file's."};
constexpr Key kLifetime{.name = "lifetime", .unit = "s", .fallback = "0", .min = 0,
    .max = limits::kSchedule, .help = "How long each particle lasts; 0 is for ever."};
constexpr Key kGroup{.name = "group", .type = Text,
    .help = "Names the particles' group. Elastic or rigid particles of one group hold together."};

constexpr Key kColliderKeys[] = {
  {.name = "name", .type = Text, .help = "For the host."},
  flat_shape("What is solid."), kPosition, kAngle, kPasses, kPaint,
};
constexpr schema::Table kCollider[] = {
  {"collider", kColliderKeys, "A solid that liquid meets. It moves if its `position` or `angle` varies."}};

constexpr Key kFillKeys[] = {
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
constexpr schema::Table kFill[] = {{"fill", kFillKeys, "A shape full of liquid."}};

constexpr Key kTapKeys[] = {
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
constexpr schema::Table kTap[] = {{"tap", kTapKeys, "Pours a stream, and holds back while its mouth is blocked."}};

constexpr Key kDrainKeys[] = {
  {.name = "name", .type = Text, .help = "By which the host reads its counts."},
  flat_shape("Where it takes them."), kOnly,
};
constexpr schema::Table kDrain[] = {{"drain", kDrainKeys, "Removes particles, and counts them by substance."}};

constexpr Key kPumpKeys[] = {
  flat_shape("Where it acts."),
  {.name = "acceleration", .type = Vector, .stage = Emission, .unit = "m/s²", .required = true,
   .help = "On top of gravity."},
  {.name = "max_speed", .stage = Emission, .unit = "m/s", .fallback = "0", .min = 0,
   .help = "Beyond this speed along the acceleration it does nothing; 0 is no limit."},
  kOnly,
};
constexpr schema::Table kPump[] = {{"pump", kPumpKeys, "Drives the liquid inside a shape."}};

constexpr Key kReactionKeys[] = {
  {.name = "a", .type = Text, .required = true, .help = "One substance."},
  {.name = "b", .type = Text, .required = true, .help = "The other."},
  {.name = "a_becomes", .type = Text, .help = "What the particle of `a` turns into. Absent: it is removed."},
  {.name = "b_becomes", .type = Text, .help = "The same for `b`."},
  {.name = "rate", .unit = "1/s", .fallback = "0", .min = 0,
   .help = "How often a pair that stays in touch reacts; 0 is at once."},
};
constexpr schema::Table kReaction[] = {{"reaction", kReactionKeys, "What happens where two substances touch."}};

constexpr Key kCarveKeys[] = {
  flat_shape("The tool."), kPosition, kAngle,
  {.name = "build", .type = Flag, .fallback = "false", .help = "Makes the mask solid there instead."},
  kStart, kStop,
};
constexpr schema::Table kCarve[] = {
  {"carve", kCarveKeys, "Opens the mask where a shape is at `start`, and then wherever the shape moves."}};
constexpr Key kMaskKeys[] = {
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
constexpr schema::Table kMask[] = {{"mask", kMaskKeys, "Terrain made of pixels, which can be dug."}};

constexpr Key kBoundsKeys[] = {
  kFlatCenter,
  {.name = "size", .type = Pair, .unit = "m", .required = true, .min = 1e-4, .help = "Full extents."},
};
constexpr schema::Table kBounds[] = {{"bounds", kBoundsKeys, "A rectangle, placed where the instance starts."}};

constexpr Name kStyles[] = {"particles"};
constexpr Key kSurfaceKeys[] = {
  {.name = "style", .type = Choice, .fallback = R"("particles")", .choices = kStyles,
   .help = "`particles` is a disc for each particle."},
};
constexpr schema::Table kSurface[] = {{"surface", kSurfaceKeys, "How a liquid is drawn."}};

constexpr Key kLiquid[] = {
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
  {.name = "surface", .type = Type::Table, .tables = kSurface, .help = "How it is drawn."},
  {.name = "fill", .type = Tables, .tables = kFill, .help = "Liquid that appears all at once."},
  {.name = "tap", .type = Tables, .tables = kTap, .help = "Liquid that is poured."},
  {.name = "drain", .type = Tables, .tables = kDrain, .help = "Where it leaves."},
  {.name = "pump", .type = Tables, .tables = kPump, .help = "Where it is driven."},
  {.name = "reaction", .type = Tables, .tables = kReaction, .help = "How its substances change each other."},
  {.name = "mask", .type = Tables, .tables = kMask, .help = "Terrain that can be dug."},
};
constexpr schema::Table kLayers[] = {
  {"particles", kParticles, "A layer of textured quads."},
  {"liquid", kLiquid, "A liquid in the xy plane."},
};

constexpr Name kForms[] = {"fluid", "elastic", "rigid", "fixed"};
constexpr Key kSubstanceKeys[] = {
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
constexpr schema::Table kSubstances[] = {{"substance", kSubstanceKeys, "What a liquid's particles can be made of."}};

constexpr Key kBodyKeys[] = {
  {.name = "name", .type = Text, .help = "Shown in `dump`."},
  flat_shape("Where it starts. It must have an area, unless it has a `spin`."),
  {.name = "density", .fallback = "1", .min = 0.02, .max = 100, .help = "Water is 1."},
  {.name = "spin", .unit = "degrees/s", .min = -3600, .max = 3600,
   .help = "A motor turns it about its centre, which stays where it is. Absent: it is free."},
  {.name = "color", .type = Color, .help = "Absent: wood if it floats, and else iron."},
};
constexpr schema::Table kBody[] = {{"body", kBodyKeys, "A rigid body that the tools simulate with Box2D, standing in for a game."}};

constexpr Key kParamKeys[] = {
  {.name = "value", .required = true, .help = "The default: a number, a vector or a colour."},
  {.name = "min", .help = "The lowest value, for each component."},
  {.name = "max", .help = "The highest value, for each component."},
};
constexpr schema::Table kParam[] = {{"param", kParamKeys, "A param with a range."}};

constexpr Key kPreviewKeys[] = {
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
constexpr schema::Table kPreview[] = {{"preview", kPreviewKeys, "How the tools frame an effect."}};

constexpr Key kEffectKeys[] = {
  {.name = "format", .type = Whole, .fallback = "1", .min = 1, .max = 1,
   .help = "The version of this format."},
  {.name = "seed", .type = Whole, .fallback = "0", .min = -0x1p53, .max = 0x1p53,
   .help = "Same seed, same particles."},
  {.name = "duration", .unit = "s", .min = 0.001, .max = limits::kSchedule,
   .help = "When emission ends, or the length of the loop. Absent: endless."},
  {.name = "loop", .type = Flag, .fallback = "false",
   .help = "Starts full and repeats exactly: births are rounded to fit, and `time` wraps."},
  {.name = "preview", .type = Type::Table, .tables = kPreview, .help = "For tools; hosts ignore it."},
  {.name = "params", .type = Params, .tables = kParam,
   .help = "Values that a host sets for each instance while it plays."},
  {.name = "vars", .type = Vars, .stage = Live,
   .help = "Names for values that several layers share. A layer's own come first."},
  {.name = "substance", .type = Named, .tables = kSubstances,
   .help = "Substances of the file's own, each under its name."},
  {.name = "collider", .type = Tables, .tables = kCollider, .help = "What its liquid meets."},
  {.name = "layer", .type = Tables, .required = true, .tables = kLayers,
   .help = "What is drawn, first to last."},
};
constexpr schema::Table kEffect{"effect", kEffectKeys, "An effect file."};

// clang-format on

}  // namespace

const Key* schema::Table::find(std::string_view key) const {
  const auto found = std::ranges::find(keys, key, &Key::name);
  return found == keys.end() ? nullptr : &*found;
}

const schema::Table& effect() { return kEffect; }

std::span<const std::string_view> blend_factors() { return kFactors; }

}  // namespace virga::schema
