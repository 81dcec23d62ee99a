#include "liquid/flow/curvature.hpp"

#include <algorithm>
#include <utility>

#include "base/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "liquid/flow/curvature.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace virga::liquid::HWY_NAMESPACE {
namespace {

#include "liquid/flow/lanes.inl"

#include "liquid/flow/sites.inl"

TUNE(kBlurs, 3);
/// The cosine of the angle at which the surface meets a wall: below 0, it does not wet it.
TUNE(kWetting, -0.5f);
/// A bend that is tighter than this is too small for the grid.
constexpr float kTightest = 0.7f;

void curvature(const Step& step) {
  Grid& grid = step.grid;
  const float* open_x = grid[Grid::OpenX];
  const float* open_y = grid[Grid::OpenY];
  const auto opening = [=](const Site& site) HWY_ATTR {
    return each_way([](Real width) HWY_ATTR { return only(width > kLeastOpen, Real(1.0f)); },
                    links(open_x, open_y, site));
  };
  const auto rises = [=](const float* plane, const Site& site) HWY_ATTR {
    const Real own = load(plane + site.at);
    return opening(site) *
           each_way([&](Real other) HWY_ATTR { return other - own; }, neighbours(plane, site));
  };

  float* amount = grid[Grid::Spare];
  float* blurred = grid[Grid::Spare + 1];
  const float* level = grid[Grid::Level];
  const float* tension = grid[Grid::Tension];
  each_node(step.team, grid.lines, [=](const Site& site) HWY_ATTR {
    store(min(load(level + site.at), 1.0f) * load(tension + site.at), amount + site.at);
  });
  for (int pass = 0; pass < kBlurs; ++pass) {
    each_node(step.team, grid.lines, [=](const Site& site) HWY_ATTR {
      store(load(amount + site.at) + 0.2f * total(rises(amount, site)), blurred + site.at);
    });
    std::swap(amount, blurred);
  }

  float* outward_x = grid[Grid::Spare + 2];
  float* outward_y = grid[Grid::Spare + 3];
  each_node(step.team, grid.lines, [=](const Site& site) HWY_ATTR {
    const Around rise = rises(amount, site);
    const Real x = rise.left - rise.right;
    const Real y = rise.down - rise.up;
    // Where the amount is nearly level, it has no direction.
    const Real scale = 1.0f / (sqrt(x * x + y * y) + 0.03f * load(amount + site.at) + 1e-12f);
    store(x * scale, outward_x + site.at);
    store(y * scale, outward_y + site.at);
  });

  float* curvatures = grid[Grid::Curvature];
  each_node(step.team, grid.lines, [=](const Site& site) HWY_ATTR {
    const Real x = load(outward_x + site.at);
    const Real y = load(outward_y + site.at);
    const Around through{
        -0.5f * (x + load(outward_x + site.at - 1)), 0.5f * (x + load(outward_x + site.at + 1)),
        -0.5f * (y + load(outward_y + site.down)), 0.5f * (y + load(outward_y + site.up))};
    const Real at_wall = -kWetting * sqrt(x * x + y * y);
    const Real spread = total(each_way([&](Real open, Real flux)
                                           HWY_ATTR { return pick(open > 0.0f, flux, at_wall); },
                                       opening(site), through));
    store(clamp(spread, -kTightest, kTightest), curvatures + site.at);
  });
}

}  // namespace
}  // namespace virga::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::liquid {

HWY_EXPORT(curvature);

void find_curvature(const Step& step) { HWY_DYNAMIC_DISPATCH(curvature)(step); }

}  // namespace virga::liquid
#endif
