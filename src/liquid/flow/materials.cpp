#include "liquid/flow/materials.hpp"

#include <algorithm>
#include <cmath>

namespace virga::liquid {
namespace {

/// Water's blend, in a step of 1/120 s: the least that keeps it from fizzing.
constexpr float kWaterBlend = 0.03f;
/// More than this would stop thick liquid from turning.
constexpr float kMostViscousBlend = 0.15f;
/// The tension, in cells cubed a step squared, above which a drop no longer comes to rest.
constexpr float kMostTension = 0.15f;
constexpr float kDrift = 14;

}  // namespace

void Materials::set(std::span<const Substance> substances, const Scale& scale, double metre,
                    float fall) {
  // In proportion to gravity, so that beads are the same size in spacings wherever they can be.
  const float most_tension = std::clamp(9 * fall, kMostTension / 4, kMostTension);
  const double cells = metre / scale.cell;
  const auto pace = static_cast<float>(scale.step * 120);
  fluids = unlike_water = stiff = creeping = powders = tense = social = mixers = fixed = {};
  for (std::size_t i = 0; i < substances.size(); ++i) {
    const Substance& substance = substances[i];
    const bool fluid = substance.form == Form::Fluid;
    const auto spread = static_cast<float>(
        fluid ? std::min(substance.viscosity * cells * cells * scale.step, 1e4) : 0);
    density[i] = substance.density;
    viscosity[i] = spread * substance.density;
    friction[i] = fluid ? substance.friction : 0;
    stick[i] = spread / (spread + 0.25f);
    tension[i] = fluid ? std::sqrt(4 * substance.tension * most_tension) : 0;
    mixing[i] = substance.mixing * pace;
    repulsion[i] = substance.repulsion;
    // The grid damps only what it can see; this damps the motion between its nodes.
    blend[i] = std::min(kWaterBlend * pace + std::min(2 * spread, kMostViscousBlend) + friction[i] +
                            0.5f * substance.tension,
                        1.0f);
    drift[i] = fluid ? kDrift : 0;

    const auto note = [i](Substances& set, bool is) {
      if (is) set = set | static_cast<SubstanceId>(i);
    };
    note(fluids, fluid);
    note(fixed, substance.form == Form::Fixed);
    note(creeping, spread > 0.05f);
    note(mixers, mixing[i] > 0);
    note(powders, friction[i] > 0);
    note(stiff, viscosity[i] > 0 || friction[i] > 0);
    note(tense, tension[i] > 0);
    note(social, mixing[i] > 0 || repulsion[i] > 0);
    note(unlike_water, density[i] != 1 && substance.form != Form::Fixed);
  }
  unlike_water = unlike_water | stiff | tense;
}

}  // namespace virga::liquid
