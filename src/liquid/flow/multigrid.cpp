#include "liquid/flow/multigrid.hpp"

#include <algorithm>
#include <bit>

#include "base/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "liquid/flow/multigrid.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace virga::liquid::HWY_NAMESPACE {
namespace {

#include "liquid/flow/lanes.inl"

#include "liquid/flow/sites.inl"

using Level = Multigrid::Level;
using Children = std::array<std::uint32_t, 4>;

/// Weights of the two Jacobi sweeps: Chebyshev's, for the upper three quarters of the spectrum.
constexpr float kGentle = 0.56f, kBold = 1.39f;
/// Far more than a solve takes. What is left over, the next step takes up.
constexpr int kMostIterations = 40;

HWY_INLINE Real apply(const Poisson& on, const float* x, const Site& site) {
  return load(on.diagonal + site.at) * load(x + site.at) -
         total(links(on.across, on.upward, site) * neighbours(x, site));
}

HWY_INLINE Real relax(const Poisson& on, const float* x, const Site& site, float weight) {
  return load(x + site.at) +
         weight * load(on.inverse + site.at) * (load(on.residual + site.at) - apply(on, x, site));
}

/// Sets a residual, and the cycle's first sweep on it.
HWY_INLINE void pose(const Poisson& on, Real residual, std::ptrdiff_t at) {
  store(residual, on.residual + at);
  store(kGentle * load(on.inverse + at) * residual, on.rough + at);
}

/// A value for each of the nodes under one coarse line, along one row.
struct Pairs {
  alignas(64) float values[2 * kTile];

  /// Takes `value(node, half)` for each vector of the left and the right child.
  template <class Value>
  HWY_INLINE explicit Pairs(const Value& value) {
    for (int half = 0; half < 2; ++half) {
      for (int lane = 0; lane < kTile; lane += kWidth) {
        store(value(half, lane), &values[half * kTile + lane]);
      }
    }
  }
  /// The first and the second of each pair.
  [[nodiscard]] HWY_INLINE std::array<Real, 2> at(std::ptrdiff_t lane) const {
    std::array<Real, 2> pair{0.0f, 0.0f};
    hn::LoadInterleaved2(kReals, values + 2 * lane, pair[0].v, pair[1].v);
    return pair;
  }
};

void coarsen(Team& team, const Poisson& fine, const Level& level) {
  const Poisson coarse = level.poisson;
  const Children* children = level.children.data();
  each_line(team, level.lines, [=](std::size_t line) HWY_ATTR {
    const Children& under = children[line];
    const auto both_rows = [&](const float* plane) HWY_ATTR {
      return Pairs([&](int half, int lane) HWY_ATTR {
        return load(plane + under[half] + lane) + load(plane + under[half + 2] + lane);
      });
    };
    const Pairs across = both_rows(fine.across);
    const Pairs leak = both_rows(fine.leak);
    const Pairs upward([&](int half, int lane)
                           HWY_ATTR { return load(fine.upward + under[half + 2] + lane); });
    // Half the sum, as a coarse link is twice as long.
    each_site(*coarse.lines, line, [&](const Site& site) HWY_ATTR {
      const auto mean = [&](const Pairs& pairs) HWY_ATTR {
        const auto [first, second] = pairs.at(site.lane);
        return 0.5f * (first + second);
      };
      store(0.5f * across.at(site.lane)[1], coarse.across + site.at);
      store(mean(upward), coarse.upward + site.at);
      store(mean(leak), coarse.leak + site.at);
    });
  });
  each_node(team, level.lines, [=](const Site& site) HWY_ATTR {
    const Real diagonal =
        load(coarse.leak + site.at) + total(links(coarse.across, coarse.upward, site));
    store(diagonal, coarse.diagonal + site.at);
    store(only(diagonal > 0.0f, 1.0f / max(diagonal, 1e-9f)), coarse.inverse + site.at);
  });
}

void restrict_to(Team& team, const Poisson& fine, const Level& level) {
  const Poisson coarse = level.poisson;
  const Children* children = level.children.data();
  const Link* fine_links = fine.lines->links.data();
  each_line(team, level.lines, [=](std::size_t line) HWY_ATTR {
    const auto left_over = [&](std::ptrdiff_t node, int lane) HWY_ATTR -> Real {
      if (node == 0) return 0.0f;
      const Link& link = fine_links[node / kTile - 1];
      const Site site{node + lane, static_cast<std::ptrdiff_t>(link.up) + lane,
                      static_cast<std::ptrdiff_t>(link.down) + lane, lane};
      return load(fine.residual + site.at) - apply(fine, fine.smooth, site);
    };
    const Pairs sums([&](int half, int lane) HWY_ATTR {
      return left_over(children[line][half], lane) + left_over(children[line][half + 2], lane);
    });
    for (int lane = 0; lane < kTile; lane += kWidth) {
      const auto [first, second] = sums.at(lane);
      pose(coarse, first + second, static_cast<std::ptrdiff_t>(Lines::node(line)) + lane);
    }
  });
}

void correct_from(Team& team, const Poisson& fine, const Level& level) {
  const float* correction = level.poisson.smooth;
  const Children* children = level.children.data();
  float* smooth = fine.smooth;
  each_line(team, level.lines, [=](std::size_t line) HWY_ATTR {
    alignas(64) float doubled[2 * kTile];
    for (std::ptrdiff_t lane = 0; lane < kTile; lane += kWidth) {
      const Real value = load(correction + Lines::node(line) + lane);
      hn::StoreInterleaved2(value.v, value.v, kReals, doubled + 2 * lane);
    }
    for (std::ptrdiff_t child = 0; child < 4; ++child) {
      if (children[line][child] == 0) continue;
      float* to = smooth + children[line][child];
      for (int lane = 0; lane < kTile; lane += kWidth) {
        store(load(to + lane) + load(doubled + child % 2 * kTile + lane), to + lane);
      }
    }
  });
}

HWY_INLINE Real last_sweep(const Poisson& on, const Site& site) {
  const Real x = only(load(on.inverse + site.at) > 0.0f, relax(on, on.rough, site, kGentle));
  store(x, on.smooth + site.at);
  return x;
}

/// A V-cycle, but for its first sweep, which `pose` made, and its last.
void cycle(Team& team, const Poisson& on, std::span<const Level> coarser) {
  each_node(team, *on.lines, [=](const Site& site) HWY_ATTR {
    store(relax(on, on.rough, site, kBold), on.smooth + site.at);
  });
  if (!coarser.empty()) {
    const Poisson& coarse = coarser.front().poisson;
    restrict_to(team, on, coarser.front());
    cycle(team, coarse, coarser.subspan(1));
    each_node(team, *coarse.lines, [=](const Site& site) HWY_ATTR { last_sweep(coarse, site); });
    correct_from(team, on, coarser.front());
  }
  each_node(team, *on.lines, [=](const Site& site) HWY_ATTR {
    store(relax(on, on.smooth, site, kBold), on.rough + site.at);
  });
}

int iterate(Team& team, const Multigrid::Problem& problem, std::span<const Level> levels,
            Array<float>& partial) {
  const Poisson on = problem.fine;
  const Lines& lines = *on.lines;
  for (std::size_t i = 0; i < levels.size(); ++i) {
    coarsen(team, i == 0 ? on : levels[i - 1].poisson, levels[i]);
  }
  float* pressure = problem.pressure;
  float* direction = problem.direction;
  // The leaks are in the diagonal and the coarse levels now, so their plane is free.
  float* applied = on.leak;

  problem.coupling->feel(pressure);
  problem.coupling->respond(on.residual, -1);
  double error = sum_nodes(team, lines, partial, [=](const Site& site) HWY_ATTR {
    const Real residual = load(on.residual + site.at) - apply(on, pressure, site);
    pose(on, residual, site.at);
    store(Real(0.0f), direction + site.at);
    store(Real(0.0f), applied + site.at);
    return residual * residual;
  });

  int iterations = 0;
  // One iteration is always made, since a residual within the tolerance still adds up over time.
  for (double last = 0;
       iterations < kMostIterations && error > (iterations > 0 ? problem.tolerance : 1e-20);
       ++iterations) {
    cycle(team, on, levels);
    const double fit = sum_nodes(team, lines, partial, [=](const Site& site) HWY_ATTR {
      return last_sweep(on, site) * load(on.residual + site.at);
    });
    if (!(fit > 0)) break;
    const auto keep = static_cast<float>(iterations > 0 ? fit / last : 0);
    last = fit;
    // A pass of its own would work out the product with the new direction; this builds it from the
    // old product. The bodies' part comes after, so it is added to the residual directly.
    double curvature = sum_nodes(team, lines, partial, [=](const Site& site) HWY_ATTR {
      const Real along = load(on.smooth + site.at) + keep * load(direction + site.at);
      const Real product = apply(on, on.smooth, site) + keep * load(applied + site.at);
      store(along, direction + site.at);
      store(product, applied + site.at);
      return along * product;
    });
    curvature += problem.coupling->feel(direction);
    if (!(curvature > 1e-6 * fit)) break;
    const auto stride = static_cast<float>(fit / curvature);
    problem.coupling->respond(on.residual, -stride);
    error = sum_nodes(team, lines, partial, [=](const Site& site) HWY_ATTR {
      store(load(pressure + site.at) + stride * load(direction + site.at), pressure + site.at);
      const Real residual = load(on.residual + site.at) - stride * load(applied + site.at);
      pose(on, residual, site.at);
      return residual * residual;
    });
  }
  return iterations;
}

}  // namespace
}  // namespace virga::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::liquid {

namespace {

HWY_EXPORT(iterate);

/// Returns whether the level's own lines have changed.
bool halve(const Lines& fine, Multigrid::Level& level) {
  const Array<TileKey>& keys = fine.keys;
  level.lines.keys.swap(level.before);
  level.lines.keys.clear();
  level.children.clear();
  for (std::size_t end = 0; end < keys.size();) {
    // Merges an even row of lines with the odd one above it.
    const std::int32_t row = keys[end].y >> 1;
    std::array<std::size_t, 2> next{}, ends{};
    for (const int odd : {0, 1}) {
      next[odd] = end;
      while (end < keys.size() && keys[end].y == 2 * row + odd) ++end;
      ends[odd] = end;
    }
    while (next != ends) {
      const int odd =
          next[0] == ends[0] || (next[1] < ends[1] && keys[next[1]].x < keys[next[0]].x) ? 1 : 0;
      const std::size_t line = next[odd]++;
      const TileKey key{row, keys[line].x >> 1};
      if (level.lines.keys.empty() || level.lines.keys.back() != key) {
        level.lines.keys.push_back(key);
        level.children.emplace_back();
      }
      level.children.back()[2 * odd + (keys[line].x & 1)] = Lines::node(line);
    }
  }
  if (level.lines.keys == level.before) return false;
  level.lines.connect();
  level.planes.resize(Poisson::kPlanes, level.lines.size());
  level.poisson = Poisson::over(level.lines, level.planes, 0);
  return true;
}

}  // namespace

void Multigrid::build(const Lines& fine) {
  // Until one node is about as wide as all the liquid would be, as a square.
  const auto depth = static_cast<std::size_t>(std::bit_width(fine.size() * kTile)) / 2;
  if (depth != depth_) {
    depth_ = depth;
    levels_.resize(std::max(levels_.size(), depth));
    for (Level& level : levels_) level.lines.keys.clear();
  }
  for (std::size_t i = 0; i < depth; ++i) {
    if (!halve(i == 0 ? fine : levels_[i - 1].lines, levels_[i])) break;
  }
}

int Multigrid::solve(Team& team, const Problem& problem) {
  if (problem.layout != layout_) build(*problem.fine.lines);
  layout_ = problem.layout;
  return HWY_DYNAMIC_DISPATCH(iterate)(team, problem, {levels_.data(), depth_}, partial_);
}

std::size_t Multigrid::bytes() const {
  std::size_t sum = bytes_of(levels_, partial_);
  for (const Level& level : levels_) {
    sum += level.lines.bytes() + level.planes.bytes() + bytes_of(level.children, level.before);
  }
  return sum;
}

}  // namespace virga::liquid
#endif
