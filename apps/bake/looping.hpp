// Makes an effect repeat that was not written to.
#pragma once

#include <optional>
#include <string>

#include "virga/effect.hpp"
#include "virga/world.hpp"

namespace virga::bake {

struct Loop {
  /// One whose particles, clouds and sprites repeat. Absent if the original is the best there is.
  std::optional<Effect> effect{};
  std::string obstacle{};  ///< Why its pictures would still jump. Empty if they do not.
};

/// `info` must come from loading `effect`.
Loop looped(const Effect& effect, const EffectInfo& info, double seconds);

}  // namespace virga::bake
