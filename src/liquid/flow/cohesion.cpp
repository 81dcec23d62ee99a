#include "liquid/flow/cohesion.hpp"

#include <algorithm>
#include <utility>

#include "base/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "liquid/flow/cohesion.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace virga::liquid::HWY_NAMESPACE {
namespace {

#include "liquid/flow/lanes.inl"

#include "liquid/flow/sites.inl"

constexpr int kBlurs = 3;
static_assert(kBlurs % 2 == 1, "the last must end in the grid's own field");
/// How much less a wall attracts than liquid does. At 0, a drop would meet it square on.
constexpr float kDry = 0.15f;
/// How much of the attraction acts on particles outside the surface.
constexpr float kStrayPull = 0.3f;

void cohesion(const Step& step) {
  Grid& grid = step.grid;
  const float* open_x = grid[Grid::OpenX];
  const float* open_y = grid[Grid::OpenY];
  const float* level = grid[Grid::Level];
  const float* tension = grid[Grid::Tension];
  // Towards each neighbour, or `at_wall` times the node's own value.
  const auto rises = [=](const float* plane, const Site& site, float at_wall) HWY_ATTR {
    const Real own = load(plane + site.at);
    return each_way([&](Real width, Real other)
                        HWY_ATTR { return pick(width > kLeastOpen, other - own, at_wall * own); },
                    links(open_x, open_y, site), neighbours(plane, site));
  };

  float* from = grid[Grid::Spare];
  float* to = grid[Grid::Cohesion];
  each_node(step.team, grid.lines, [=](const Site& site) HWY_ATTR {
    store(min(load(level + site.at), 1.0f) * load(tension + site.at), from + site.at);
  });
  for (int pass = 0; pass < kBlurs; ++pass, std::swap(from, to)) {
    each_node(step.team, grid.lines, [=](const Site& site) HWY_ATTR {
      store(load(from + site.at) + 0.2f * total(rises(from, site, -kDry)), to + site.at);
    });
  }

  float* u = grid[Grid::U];
  float* v = grid[Grid::V];
  each_node(step.team, grid.lines, [=](const Site& site) HWY_ATTR {
    const Around rise = rises(from, site, 0);
    const Real outside = max(1.0f - load(level + site.at) * (1 / kSurface), 0.0f);
    const Real pull = 0.5f * kStrayPull * outside * load(tension + site.at);
    store(load(u + site.at) + pull * (rise.right - rise.left), u + site.at);
    store(load(v + site.at) + pull * (rise.up - rise.down), v + site.at);
  });
}

}  // namespace
}  // namespace virga::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::liquid {

HWY_EXPORT(cohesion);

void find_cohesion(const Step& step) { HWY_DYNAMIC_DISPATCH(cohesion)(step); }

}  // namespace virga::liquid
#endif
