#include "liquid/flow/projection.hpp"

#include <algorithm>

#include "base/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "liquid/flow/projection.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace virga::liquid::HWY_NAMESPACE {
namespace {

#include "liquid/flow/lanes.inl"

#include "liquid/flow/sites.inl"

#include "liquid/flow/stencil.inl"

/// A node with less wall than this beside it never lets go.
constexpr float kLeastWall = 0.3f;

/// The area of wall that each node lets go of. A wall pushes but does not pull, so a node does if,
/// given the last pressure, it would leave. Only thick liquid clings.
HWY_INLINE Real loose_area(const Fields& fields, const Site& site, const Stencil& node, Real wall,
                           float fall) {
  // How deep a layer of honey, in cells, can hang from a ceiling.
  constexpr float kAdhesion = 12;
  Real hold = load(fields.pressure + site.at);
  if (fields.density != nullptr) {
    const Real density = load(fields.density + site.at);
    const Real viscosity = load(fields.viscosity + site.at);
    hold = hold / density + kAdhesion * fall * viscosity / (viscosity + 0.1f * density);
  }
  const Real closing = node.wall_x * (node.u - load_if(fields.wall_u, site.at)) +
                       node.wall_y * (node.v - load_if(fields.wall_v, site.at));
  return only(both(wall > kLeastWall, closing + 2.0f * wall * hold < 0.0f), wall);
}

/// What each node should swell by in this step, to bring its density back. `open` is for those that
/// meet the air.
HWY_INLINE Real source_at(const Fields& fields, const Site& site, const Stencil& node, Test open,
                          float fall) {
  // The part of an error that one step puts right. Density is rough from node to node, and chasing
  // that would keep the liquid astir: so it is smoothed, and a slight error is put right slowly.
  constexpr float kRestore = 0.3f, kSlight = 0.1f, kSlowRestore = 0.05f, kSmooth = 0.125f;
  constexpr float kMostThin = 0.3f, kMostDense = 4;
  const Around levels = each_way(
      [&](Real width, Real other)
          HWY_ATTR { return pick(both(width > 0.0f, other > kSurface), other, node.level); },
      node.open, node.levels);
  const Real excess =
      node.level + unless(open, kSmooth * (total(levels) - 4.0f * node.level)) - 1.0f;
  // At the surface and just under it, a node is rightly short of a whole cell.
  const Test shallow =
      both(min(min(levels.left, levels.right), min(levels.down, levels.up)) < 1 - kSlight,
           load(fields.pressure + site.at) < 3 * fall);
  const Real wrong = clamp(excess, unless(either(open, shallow), Real(-kMostThin)), kMostDense);
  const Real volume = min(0.25f * total(node.open) + 0.125f, 1.0f);
  return (kRestore * wrong - (kRestore - kSlowRestore) * clamp(wrong, -kSlight, kSlight)) * volume;
}

/// What the equations of one line add up to.
struct Tally {
  LineSummary summary;
  std::uint16_t loose;
  Word source;
};

HWY_INLINE void assemble_site(const Fields& fields, const Poisson& on, const Site& site, float fall,
                              float* sources, Tally& tally) {
  const Test liquid = load(fields.level + site.at) > kSurface;
  if (!any(liquid)) {
    for (float* plane : {on.across, on.upward, on.leak, on.rough}) {
      store(Real(0.0f), plane + site.at);
    }
    return;
  }
  const Stencil node(fields, site);
  const Around conductance = node.open * node.ease;
  const Around inward = each_way([&](Real all, Real other)
                                     HWY_ATTR { return only(both(liquid, other > kSurface), all); },
                                 conductance, node.levels);
  const Real to_air =
      only(liquid, total(each_way([](Real all, Real part) HWY_ATTR { return all - part; },
                                  conductance, inward)));
  const Around flux = node.open * node.flow;
  Real outflow = (flux.right - flux.left) + (flux.up - flux.down);
  if (fields.tension != nullptr) outflow += total(conductance * node.pull);

  Real leak = to_air;
  if (const Real wall = only(liquid, abs(node.wall_x) + abs(node.wall_y)); any(wall > kLeastWall)) {
    // A wall that is let go of is a surface, half a cell away.
    Real released = 2.0f * loose_area(fields, site, node, wall, fall);
    const Test loose = released > 0.0f;
    if (fields.density != nullptr) released = released / load(fields.density + site.at);
    outflow += only(loose, node.wall_x * node.u + node.wall_y * node.v);
    leak += released;
    tally.loose |= bits_of(loose) << site.lane;
  }

  const Real diagonal = leak + total(inward);
  const Word units = to_word(only(liquid, source_at(fields, site, node, leak > 0.0f, fall)) *
                             (1 / LineSummary::kSourceUnit));
  const Real source = to_real(units) * LineSummary::kSourceUnit;
  store(inward.right, on.across + site.at);
  store(inward.up, on.upward + site.at);
  store(leak, on.leak + site.at);
  store(diagonal, on.diagonal + site.at);
  store(only(diagonal > 0.0f, 1.0f / max(diagonal, 1e-9f)), on.inverse + site.at);
  store(source - only(liquid, outflow), on.residual + site.at);
  store(source, sources + site.at);
  tally.source = tally.source + units;
  tally.summary.liquid |= bits_of(liquid) << site.lane;
  tally.summary.right |= bits_of(inward.right > 0.0f) << site.lane;
  tally.summary.up |= bits_of(inward.up > 0.0f) << site.lane;
  tally.summary.outlet |= bits_of(to_air > 0.0f) << site.lane;
}

void assemble(const Step& step, const Poisson& poisson, float* sources, LineSummary* summaries,
              std::uint16_t* loose) {
  const Fields fields(step.grid);
  const Poisson on = poisson;
  const float fall = step.pace * step.pace;
  each_line(step.team, *on.lines, [=](std::size_t line) HWY_ATTR {
    Tally tally{{}, 0, 0u};
    each_site(*on.lines, line, [&](const Site& site) HWY_ATTR {
      assemble_site(fields, on, site, fall, sources, tally);
    });
    tally.summary.source = static_cast<std::int32_t>(sum(tally.source));
    summaries[line] = tally.summary;
    loose[line] = tally.loose;
  });
}

/// One component of a node's velocity, as its flow and the change in it.
struct Component {
  Real flow, change;
};

/// Real water calms in eddies far smaller than a cell. This stands in for them: a drag that is a
/// small part of what holds the liquid up, so that it is nothing to a splash and none in free fall.
HWY_INLINE void calm(const Stencil& node, float top_speed, Component& x, Component& y) {
  constexpr float kPart = 0.007f, kMostRate = 0.005f;
  const Real u = x.flow + x.change;
  const Real v = y.flow + y.change;
  const Real slowness = 1.0f / max(u * u + v * v, 1e-12f);
  Real rate = min(kPart * sqrt((x.change * x.change + y.change * y.change) * slowness), kMostRate);
  if (top_speed > 0) {
    const Real most = max(node.u * node.u + node.v * node.v, top_speed * top_speed);
    rate = max(rate, 1.0f - sqrt(most * slowness));
  }
  x.change -= rate * u;
  y.change -= rate * v;
}

HWY_INLINE void rub_on_walls(const Stencil& node, Test pressed, Real wall_u, Real wall_v,
                             Component& x, Component& y) {
  // The coefficient of a turbulent drag, which gives Martin and Moyce's front.
  constexpr float kDrag = 0.01f;
  const Real area = node.wall_x * node.wall_x + node.wall_y * node.wall_y;
  const Test beside = both(pressed, area > 0.0f);
  if (!any(beside)) return;
  const Real slip_x = x.flow + x.change - wall_u;
  const Real slip_y = y.flow + y.change - wall_v;
  // The node stands halfway between the wall and the link that its velocity came from.
  const Real stop =
      only(beside, 0.5f * (slip_x * node.wall_x + slip_y * node.wall_y) / max(area, 1.0f));
  x.flow -= stop * node.wall_x;
  y.flow -= stop * node.wall_y;
  const Real speed = sqrt((slip_x * slip_x + slip_y * slip_y) * min(area, 1.0f));
  const Real drag = only(beside, min(kDrag * speed, 0.5f));
  x.change -= drag * slip_x;
  y.change -= drag * slip_y;
}

void push(const Step& step, float top_speed) {
  Grid& grid = step.grid;
  const Fields fields(grid);
  const std::array to{grid[Grid::kFlowU], grid[Grid::kFlowV], grid[Grid::kChangeU],
                      grid[Grid::kChangeV]};
  each_node(step.team, grid.lines, [=](const Site& site) HWY_ATTR {
    const Test liquid = load(fields.level + site.at) > kSurface;
    Component x{load(fields.u + site.at), 0.0f};
    Component y{load(fields.v + site.at), 0.0f};
    if (any(liquid)) {
      const Stencil node(fields, site);
      const Real pressure = load(fields.pressure + site.at);
      const Around flux = node.open * node.flow;
      const Around gain =
          node.open * node.ease *
          each_way([&](Real other, Real pull) HWY_ATTR { return pressure - other + pull; },
                   neighbours(fields.pressure, site), node.pull);
      const Test pressed = both(liquid, pressure > 0.0f);
      const Real wall_u = load_if(fields.wall_u, site.at);
      const Real wall_v = load_if(fields.wall_v, site.at);
      // The mean of the two links along the axis. With both closed, the walls carry the node.
      const auto mean = [&](Real own, Real wall, Real open, Real flow, Real change) HWY_ATTR {
        const Test free = both(liquid, open > 0.0f);
        const Real share = 1.0f / max(open, kLeastOpen);
        return Component{pick(free, flow * share, own),
                         pick(free, change * share, only(pressed, wall - own))};
      };
      x = mean(node.u, wall_u, node.open.left + node.open.right, flux.left + flux.right,
               gain.right - gain.left);
      y = mean(node.v, wall_v, node.open.down + node.open.up, flux.down + flux.up,
               gain.up - gain.down);
      calm(node, top_speed, x, y);
      rub_on_walls(node, pressed, wall_u, wall_v, x, y);
    }
    store(x.flow, to[0] + site.at);
    store(y.flow, to[1] + site.at);
    store(x.change, to[2] + site.at);
    store(y.change, to[3] + site.at);
  });
}

}  // namespace
}  // namespace virga::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::liquid {

HWY_EXPORT(assemble);
HWY_EXPORT(push);

int Projection::run(const Step& step, Coupling& coupling) {
  // The root mean square of the volume that nodes may gain or lose in a step. Finer
  // grids are faster in their own units, and restore their density as much sooner.
  const double tolerance = std::max(0.002f, 0.06f * length(step.gravity));
  Grid& grid = step.grid;
  const Poisson poisson = Poisson::over(grid.lines, grid, Grid::Spare);
  float* spare = grid[Grid::Spare + Poisson::kPlanes];
  summaries_.resize(grid.lines.size());
  loose_.resize(grid.lines.size());
  HWY_DYNAMIC_DISPATCH(assemble)(step, poisson, spare, summaries_.data(), loose_.data());
  coupling.enter(step, loose_, poisson.residual);
  const Pools::Verdict verdict =
      pools_.balance(step, coupling, {summaries_, loose_, spare, poisson.residual});
  const int iterations = multigrid_.solve(
      step.team, {.fine = poisson,
                  .summaries = summaries_,
                  .layout = grid.layout,
                  .pressure = grid.kept(Grid::Pressure),
                  .direction = spare,
                  .tolerance = tolerance * tolerance * static_cast<double>(verdict.nodes),
                  .coupling = &coupling});
  coupling.finish(step);
  HWY_DYNAMIC_DISPATCH(push)(step, verdict.top_speed);
  return iterations;
}

}  // namespace virga::liquid
#endif
