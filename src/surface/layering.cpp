#include "surface/layering.hpp"

#include <bit>

#include "base/text.hpp"
#include "surface/keys.hpp"

namespace virga::surface {
namespace {

using liquid::Form;
using liquid::Substance;
using liquid::SubstanceId;
using enum LiquidLook;

/// Beyond this many substances, those of one look share a surface.
constexpr int kMostPhases = 12;

LiquidLook suggested_look(const Substance& it, SubstanceId id) {
  if (it.form == Form::Elastic) return Slime;
  if (it.form != Form::Fluid) return it.form == Form::Rigid && it.density < 1 ? Ice : Stone;
  if (it.friction > 0) return Sand;
  // In the order of `SubstanceId`. These keep their looks whatever figures a file gives them.
  constexpr LiquidLook kOfBuiltIn[] = {Water, Oil, Oil, Slime, Metal, Lava, Paint};
  if (id <= SubstanceId::Paint) return kOfBuiltIn[static_cast<int>(id)];
  if (it.density >= 2) return it.viscosity >= 0.01f ? Lava : Metal;
  if (it.viscosity >= 0.01f && it.tension >= 0.3f) return Slime;
  if (it.mixing >= 0.2f) return Paint;
  return it.viscosity > 0.004f || it.density < 0.95f ? Oil : Water;
}

}  // namespace

LiquidLook look_of(const Batch& batch, SubstanceId substance) {
  const Substance& it = batch.liquid->source->substances()[static_cast<std::size_t>(substance)];
  for (const auto& [name, numbers] : batch.settings) {
    if (name.starts_with(kLookOf) && equal_ignoring_case(name.substr(kLookOf.size()), it.name)) {
      return static_cast<LiquidLook>(static_cast<int>(numbers[0]));
    }
  }
  return suggested_look(it, substance);
}

void Layering::arrange(const Batch& batch, liquid::Substances present) {
  phases.clear();
  looks.clear();
  const std::span<const Substance> all = batch.liquid->source->substances();
  const bool crowded = std::popcount(present.bits) > kMostPhases;
  for (const LiquidLook look : {Water, Oil, Paint, Metal, Sand, Stone, Lava, Slime, Ice}) {
    // Those that mix, or that nothing tells apart but their colour, have no edge between them.
    std::array<std::optional<std::size_t>, 2> shared;
    for (std::size_t i = 0; i < all.size(); ++i) {
      const auto id = static_cast<SubstanceId>(i);
      if (!present.has(id) || look_of(batch, id) != look) continue;
      const bool runs = liquid::skin::runs(all[i]);
      const bool joins = crowded || look == Water || look == Sand || all[i].mixing > 0;
      std::optional<std::size_t>& common = shared[runs ? 1 : 0];
      if (joins && common) {
        phases[*common].substances = phases[*common].substances | id;
        continue;
      }
      if (joins) common = phases.size();
      phases.push_back({id, runs});
      looks.push_back(look);
    }
  }
}

}  // namespace virga::surface
