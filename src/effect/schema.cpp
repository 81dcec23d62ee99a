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
  {.name = "image", .type = Texture, .tables = kTexture,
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
  {.name = "texture", .type = Texture, .fallback = R"("soft")", .tables = kTexture,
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
constexpr schema::Table kLayers[] = {{"particles", kParticles, "A layer of textured quads."}};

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
