// The top level of the effect format. With the files in keys/, it declares every key, once.
#include "virga/schema.hpp"

#include <algorithm>

#include "effect/keys/clouds.hpp"
#include "effect/keys/liquid.hpp"
#include "effect/keys/material.hpp"
#include "effect/keys/particles.hpp"
#include "effect/keys/playing.hpp"
#include "effect/keys/preview.hpp"
#include "effect/keys/sprite.hpp"

namespace virga::schema {
namespace keys {

// clang-format off

// In the order of `LayerType`, but for the last, whose layers stand in its place.
constexpr schema::Table kLayers[] = {
  {"particles", kParticles, "A layer of textured quads."},
  {"liquid", kLiquid, "A liquid in the xy plane."},
  {"clouds", kClouds, "A sky that fills the view."},
  {"sprite", kSprite, "One quad."},
  {"effect", kInnerEffect, "Plays another effect file."},
};

constexpr Key kParamKeys[] = {
  {.name = "value", .required = true, .help = "The default: a number, a vector or a colour."},
  {.name = "min", .help = "The lowest value, for each component."},
  {.name = "max", .help = "The highest value, for each component."},
};
constexpr schema::Table kParam[] = {{"param", kParamKeys, "A param with a range."}};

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
  {.name = "material", .type = Named, .tables = kMaterials,
   .help = "Materials for its layers, each under its name."},
  {.name = "substance", .type = Named, .tables = kSubstances,
   .help = "Substances of the file's own, each under its name."},
  {.name = "collider", .type = Tables, .tables = kCollider, .help = "What its liquid, and its particles that `collide`, meet."},
  {.name = "cue", .type = Tables, .tables = kCue, .help = "Moments that the host is told of."},
  {.name = "layer", .type = Tables, .required = true, .tables = kLayers,
   .help = "What is drawn, first to last."},
};
constexpr schema::Table kEffect{"effect", kEffectKeys, "An effect file."};

// clang-format on

}  // namespace keys

const Key* schema::Table::find(std::string_view key) const {
  const auto found = std::ranges::find(keys, key, &Key::name);
  return found == keys.end() ? nullptr : &*found;
}

const schema::Table& effect() { return keys::kEffect; }

std::span<const std::string_view> blend_factors() { return keys::kFactors; }

}  // namespace virga::schema
