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

/// The part of a node's wrong density that one step puts right, and the most that counts.
TUNE(kRestore, 0.3f);
TUNE(kMostThin, 0.3f);
TUNE(kMostDense, 1);
TUNE(kSmooth, 0.125f);
TUNE(kGentle, 0.05f);
TUNE(kSlight, 0.1f);
TUNE(kCalm, 0.007f);
TUNE(kCalmRate, 0.005f);
/// The pressure falls to zero at the surface, between a liquid node and its neighbour. This limits
/// the slope where the surface is very near the node.
TUNE(kSteepest, 100);
/// The drag of a wall on the nodes beside it, for each cell a step of their speed.
TUNE(kWallDrag, 0.01f);
TUNE(kWallStop, 0.5f);

struct Fields {
  explicit Fields(Grid& grid)
      : mass(grid[Grid::Mass]),
        u(grid[Grid::U]),
        v(grid[Grid::V]),
        level(grid[Grid::Level]),
        volume(grid[Grid::Volume]),
        open_x(grid[Grid::OpenX]),
        open_y(grid[Grid::OpenY]),
        wall_u(grid[Grid::WallU]),
        wall_v(grid[Grid::WallV]),
        pressure(grid.kept(Grid::Pressure)),
        density(grid.mixed ? grid[Grid::Density] : nullptr),
        tension(grid.tense ? grid[Grid::Tension] : nullptr),
        cohesion(grid.tense ? grid[Grid::Cohesion] : nullptr) {}

  const float *mass, *u, *v, *level, *volume, *open_x, *open_y, *wall_u, *wall_v, *pressure;
  const float *density, *tension, *cohesion;
};

/// A vector of nodes and their links. What it says holds only for those that are liquid.
struct Stencil {
  HWY_INLINE Stencil(const Fields& fields, const Site& site)
      : level(load(fields.level + site.at)),
        u(load(fields.u + site.at)),
        v(load(fields.v + site.at)),
        levels(neighbours(fields.level, site)),
        open(each_way([](Real width) HWY_ATTR { return only(width > kLeastOpen, width); },
                      links(fields.open_x, fields.open_y, site))),
        flow(flows(fields, site)),
        ease(each_way(
            [this, depth = 1.0f / max(level - kSurface, 1e-6f)](Real other) HWY_ATTR {
              return pick(other > kSurface, 1.0f, min((level - other) * depth, kSteepest));
            },
            levels)),
        wall_x(open.left - open.right),
        wall_y(open.down - open.up) {
    if (fields.density == nullptr) return;
    if (fields.tension != nullptr) pull = pulls(fields, site);
    const Real density = load(fields.density + site.at);
    ease = each_way(
        [&](Real plain, Real other_level, Real other) HWY_ATTR {
          return 2.0f * plain / (density + pick(other_level > kSurface, other, density));
        },
        ease, levels, neighbours(fields.density, site));
  }

  /// Cohesion acts only where the tension changes; the rest of it is as good as pressure.
  [[nodiscard]] HWY_INLINE Around pulls(const Fields& fields, const Site& site) const {
    const Real tension = load(fields.tension + site.at);
    const Real cohesion = load(fields.cohesion + site.at);
    return each_way(
        [&](Real other_level, Real other_tension, Real other, Real steepness) HWY_ATTR {
          const Real at_surface = cohesion + (other - cohesion) / max(steepness, 1.0f);
          return pick(
              other_level > kSurface,
              0.5f * (other_tension - tension) * (tension + other_tension - cohesion - other),
              tension * (at_surface - 0.5f * tension));
        },
        levels, neighbours(fields.tension, site), neighbours(fields.cohesion, site), ease);
  }

  /// Along each link's axis, weighted by the mass at its ends.
  [[nodiscard]] HWY_INLINE Around flows(const Fields& fields, const Site& site) const {
    const Real mass = load(fields.mass + site.at);
    const Around own{u, u, v, v};
    const Around others{load(fields.u + site.at - 1), load(fields.u + site.at + 1),
                        load(fields.v + site.down), load(fields.v + site.up)};
    return each_way(
        [&](Real velocity, Real other, Real other_mass) HWY_ATTR {
          return (mass * velocity + other_mass * other) / max(mass + other_mass, 1e-9f);
        },
        own, others, neighbours(fields.mass, site));
  }

  Real level, u, v;
  Around levels;
  Around open;  ///< Each link's width.
  Around flow;
  Around ease;  ///< The outward velocity that a unit of the node's pressure gives each link.
  Around pull{0.0f, 0.0f, 0.0f, 0.0f};  ///< Surface tension, as an outward pressure.
  Real wall_x, wall_y;                  ///< The area of wall, pointing into it.
};

/// What a node should swell by in this step.
HWY_INLINE Real source_at(const Stencil& node, Test outlet, Real volume) {
  // Density is rough from node to node, and chasing that would keep the liquid astir.
  const Real nearby = total(each_way(
      [&](Real open, Real other)
          HWY_ATTR { return only(both(open > 0.0f, other > kSurface), other - node.level); },
      node.open, node.levels));
  const Real excess = node.level + only(unless(outlet, node.level > 0.0f), kSmooth * nearby) - 1.0f;
  // A node at the surface is rightly short of a whole cell.
  const Real wrong = clamp(excess, pick(outlet, Real(0.0f), Real(-kMostThin)), kMostDense);
  return (kRestore * wrong - (kRestore - kGentle) * clamp(wrong, -kSlight, kSlight)) * volume;
}

void assemble(const Step& step, const Poisson& poisson, float* sources, LineSummary* summaries,
              std::uint16_t* loose_nodes) {
  const Fields fields(step.grid);
  const Poisson on = poisson;
  each_line(step.team, *on.lines, [=](std::size_t line) HWY_ATTR {
    LineSummary summary;
    std::uint16_t loose_bits = 0;
    Word source_sum = 0u;
    each_site(*on.lines, line, [&](const Site& site) HWY_ATTR {
      const Test liquid = load(fields.level + site.at) > kSurface;
      if (!any(liquid)) {
        for (float* plane : {on.across, on.upward, on.leak, on.diagonal, on.inverse, on.residual}) {
          store(Real(0.0f), plane + site.at);
        }
        return;
      }
      const Stencil node(fields, site);
      const Around conductance = node.open * node.ease;
      const Around inward = each_way(
          [&](Real c, Real other) HWY_ATTR { return only(both(liquid, other > kSurface), c); },
          conductance, node.levels);
      const Real to_air = total(
          each_way([](Real all, Real part) HWY_ATTR { return all - part; }, conductance, inward));
      const Test outlet = both(liquid, to_air > 0.0f);
      const Around flux = node.open * node.flow;
      Real outflow = (flux.right - flux.left) + (flux.up - flux.down);
      if (fields.tension != nullptr) outflow += total(conductance * node.pull);

      // A wall pushes but does not pull: a node lets go if, given the last pressure, it would
      // leave.
      const Real wall = abs(node.wall_x) + abs(node.wall_y);
      Real release = 2.0f * wall;
      if (fields.density != nullptr) release = release / load(fields.density + site.at);
      const Real into_wall = node.wall_x * node.u + node.wall_y * node.v;
      const Real closing = into_wall - (node.wall_x * load(fields.wall_u + site.at) +
                                        node.wall_y * load(fields.wall_v + site.at));
      const Test loose = both(both(liquid, wall > 0.3f),
                              closing + release * load(fields.pressure + site.at) < 0.0f);
      outflow += only(loose, into_wall);

      const Real leak = only(liquid, to_air) + only(loose, release);
      const Real diagonal = leak + total(inward);
      const Real units =
          only(liquid, source_at(node, either(outlet, loose), load(fields.volume + site.at))) *
          (1 / LineSummary::kSourceUnit);
      source_sum = source_sum + to_word(units);
      const Real source = to_real(to_word(units)) * LineSummary::kSourceUnit;
      store(inward.right, on.across + site.at);
      store(inward.up, on.upward + site.at);
      store(leak, on.leak + site.at);
      store(diagonal, on.diagonal + site.at);
      store(only(diagonal > 0.0f, 1.0f / max(diagonal, 1e-9f)), on.inverse + site.at);
      store(source - only(liquid, outflow), on.residual + site.at);
      store(source, sources + site.at);
      summary.liquid |= bits_of(liquid) << site.lane;
      summary.right |= bits_of(inward.right > 0.0f) << site.lane;
      summary.up |= bits_of(inward.up > 0.0f) << site.lane;
      summary.outlet |= bits_of(outlet) << site.lane;
      loose_bits |= bits_of(loose) << site.lane;
    });
    summary.source = static_cast<std::int32_t>(sum(source_sum));
    summaries[line] = summary;
    loose_nodes[line] = loose_bits;
  });
}

/// One component of a node's velocity, as its flow and the change in it.
struct Component {
  Real flow, change;
};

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
      const Real wall_u = load(fields.wall_u + site.at);
      const Real wall_v = load(fields.wall_v + site.at);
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
      // Real water calms in eddies far below a cell. This does it for them: a drag that is a small
      // part of what holds the liquid up, so that it is nothing to a splash, and nothing in free
      // fall.
      const Real u = x.flow + x.change;
      const Real v = y.flow + y.change;
      Real calm = min(
          kCalm * sqrt((x.change * x.change + y.change * y.change) / max(u * u + v * v, 1e-12f)),
          kCalmRate);
      if (top_speed > 0) {
        const Real most = max(node.u * node.u + node.v * node.v, top_speed * top_speed);
        calm = max(calm, 1.0f - sqrt(most / max(u * u + v * v, 1e-12f)));
      }
      x.change -= calm * u;
      y.change -= calm * v;
      const Real area = node.wall_x * node.wall_x + node.wall_y * node.wall_y;
      const Test beside = both(pressed, area > 0.0f);
      if (any(beside)) {
        const Real slip_x = x.flow + x.change - wall_u;
        const Real slip_y = y.flow + y.change - wall_v;
        // The node stands between the wall and the link that its velocity came from.
        const Real stop = only(
            beside, kWallStop * (slip_x * node.wall_x + slip_y * node.wall_y) / max(area, 1.0f));
        x.flow -= stop * node.wall_x;
        y.flow -= stop * node.wall_y;
        const Real speed = sqrt((slip_x * slip_x + slip_y * slip_y) * min(area, 1.0f));
        const Real drag = only(beside, min(kWallDrag * speed, 0.5f));
        x.change -= drag * slip_x;
        y.change -= drag * slip_y;
      }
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

TUNE(kTolerance, 0.002f);
TUNE(kTolG, 0.06f);

int Projection::run(const Step& step, Coupling& coupling) {
  // The root mean square of the volume that nodes may gain or lose in a step.
  const double tolerance = std::max(kTolerance, kTolG * length(step.gravity));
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
