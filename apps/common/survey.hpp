// A cheap way to see where an effect's particles go.
#pragma once

#include <vector>

#include "virga/effect.hpp"
#include "virga/world.hpp"

namespace virga::apps {

struct Survey {
  Effect effect{};                ///< With the same layers, but fewer particles and nothing else.
  std::vector<double> moments{};  ///< When to look, in rising order.
  float quality = 1;              ///< For the world, to thin the files that the effect plays.
};

/// Playing it through takes seconds at most, whatever the effect. `info` must come from `effect`.
Survey plan_survey(const Effect& effect, const EffectInfo& info);

}  // namespace virga::apps
