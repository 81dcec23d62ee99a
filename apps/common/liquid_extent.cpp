#include "common/liquid_extent.hpp"

#include <algorithm>

#include "common/outlines.hpp"
#include "common/stage.hpp"
#include "common/timeline.hpp"

namespace virga::apps {

// It is out of line, so that the web's module can keep it with the liquid.
[[gnu::noinline]] Result<Box> liquid_extent(const Effect& effect) {
  constexpr float kLongestSolid = 1000;  // Planes are longer.
  auto stage = Stage::create(effect);
  if (!stage) return stage.error();
  if (const Status status = stage->seek(0); !status) return status.error();
  const auto solids = outlines_of(*stage, true);
  if (!solids) return solids.error();
  Box box;
  for (const Outline& solid : *solids) {
    const Box own = solid.bounds();
    if (std::max(own.max.x - own.min.x, own.max.y - own.min.y) < kLongestSolid) box.include(own);
  }
  std::vector<double> moments;
  for (const double onset : liquid_onsets(effect)) {
    moments.insert(moments.end(), {onset, onset + (box.empty() ? 0.75 : 0.1)});
  }
  std::ranges::sort(moments);
  for (const double moment : moments) {
    if (const Status status = stage->seek(moment); !status) return status.error();
    const auto liquids = stage->world.liquids(stage->instance);
    for (const liquid::Liquid* liquid : *liquids) {
      if (liquid->count() == 0) continue;
      const liquid::Measure all = *liquid->measure();
      const float reach = liquid->def().spacing;
      box.include(
          {{all.min.x - reach, all.min.y - reach, 0}, {all.max.x + reach, all.max.y + reach, 0}});
    }
  }
  return box;
}

}  // namespace virga::apps
