#include "liquid/flow/multigrid.hpp"

#include <algorithm>
#include <bit>
#include <limits>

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

void list_vectors(const Lines& lines, Wet& wet) {
  wet.vectors.resize(lines.size() * (kTile / kLanes));
  wet.starts.resize(lines.chunks() + 1);
  Wet::Vector* const vectors = wet.vectors.data();
  std::uint32_t count = 0;
  for (std::uint32_t line = 0; line < lines.size(); ++line) {
    const std::uint32_t nodes = wet.nodes[line];
    const Link link = lines.links[line];
    for (std::uint32_t lane = 0; lane < kTile && nodes != 0; lane += kLanes) {
      vectors[count] = {Lines::node(line) + lane, link.up + lane, link.down + lane, line};
      count += (nodes >> lane & ((1u << kLanes) - 1)) != 0 ? 1 : 0;
    }
    wet.starts[line / Lines::kChunk + 1] = count;
  }
}

HWY_INLINE Site site_of(const Wet::Vector& vector) {
  return {static_cast<std::ptrdiff_t>(vector.at), static_cast<std::ptrdiff_t>(vector.up),
          static_cast<std::ptrdiff_t>(vector.down), static_cast<int>(vector.at % kTile)};
}

/// Calls `visit(Site)` for each vector of one chunk. The copy's pointers stay in registers.
template <class Visit>
HWY_INLINE void each_in(const Wet& wet, std::size_t chunk, const Visit visit) {
  const Wet::Vector* vectors = wet.vectors.data();
  for (const Wet::Vector& vector :
       std::span(vectors + wet.starts[chunk], vectors + wet.starts[chunk + 1])) {
    visit(site_of(vector));
  }
}

template <class Visit>
void each_wet(Team& team, const Wet& wet, const Visit& visit) {
  team.each(wet.starts.size() - 1, Lines::kLeastShared,
            [&](std::size_t chunk, int /*worker*/) HWY_ATTR { each_in(wet, chunk, visit); });
}

/// The sum of `term(Site)`, in an order that no vector width or thread changes.
template <class Term>
double sum_wet(Team& team, const Wet& wet, Array<float>& partial, const Term& term) {
  partial.resize(wet.starts.size() - 1);
  team.each(partial.size(), Lines::kLeastShared, [&](std::size_t chunk, int /*worker*/) HWY_ATTR {
    alignas(64) float sums[kTile] = {};
    each_in(wet, chunk, [term, &sums](const Site& site) HWY_ATTR {
      float* sum = sums + (kWidth < kTile ? site.lane : 0);
      store(load(sum) + term(site), sum);
    });
    for (int half = kTile / 2; half > 0; half /= 2) {
      for (int i = 0; i < half; ++i) sums[i] += sums[i + half];
    }
    partial[chunk] = sums[0];
  });
  double total = 0;
  for (const float part : partial) total += part;
  return total;
}

HWY_INLINE Real inflow(const Poisson& on, const float* x, const Site& site) {
  return total(links(on.across, on.upward, site) * neighbours(x, site));
}

HWY_INLINE Real apply(const Poisson& on, const float* x, const Site& site) {
  return load(on.diagonal + site.at) * load(x + site.at) - inflow(on, x, site);
}

HWY_INLINE Real relax(const Poisson& on, const float* x, const Site& site, float weight) {
  return (1 - weight) * load(x + site.at) +
         weight * load(on.inverse + site.at) * (load(on.residual + site.at) + inflow(on, x, site));
}

/// The cycle's last sweep. It also drops what a coarser level has given to nodes of air.
HWY_INLINE Real last_sweep(const Poisson& on, const Site& site) {
  return only(load(on.inverse + site.at) > 0.0f, relax(on, on.rough, site, kGentle));
}

/// Sets a residual, and the cycle's first sweep on it.
HWY_INLINE void pose(const Poisson& on, Real residual, std::ptrdiff_t at) {
  store(residual, on.residual + at);
  store(kGentle * load(on.inverse + at) * residual, on.rough + at);
}

/// The two vectors in each of two rows that lie under a coarse one.
struct Under {
  HWY_INLINE Under(const Children* children, const Site& site) {
    const Children& of_line = children[Lines::line_of(site.at)];
    for (std::size_t i = 0; i < 2; ++i) {
      const std::size_t lane = (kWidth < kTile ? 2 * site.lane : 0) + i * kLanes;
      // With more than two vectors to a line, both are in the same one.
      const std::size_t child = (kWidth < kTile ? site.lane / (kTile / 2) : i);
      lower[i] = of_line[child] + lane % kTile;
      upper[i] = of_line[child + 2] + lane % kTile;
    }
  }

  /// The first and the second of each pair, in the sum of both rows or in the upper alone.
  [[nodiscard]] HWY_INLINE std::array<Real, 2> pairs(const float* plane, bool both = true) const {
    alignas(64) float values[2 * kLanes];
    for (std::size_t i = 0; i < 2; ++i) {
      const Real above = load(plane + upper[i]);
      store(both ? load(plane + lower[i]) + above : above, values + i * kLanes);
    }
    std::array<Real, 2> pair{0.0f, 0.0f};
    hn::LoadInterleaved2(kReals, values, pair[0].v, pair[1].v);
    return pair;
  }
  [[nodiscard]] HWY_INLINE Real sum(const float* plane, bool both = true) const {
    const auto [first, second] = pairs(plane, both);
    return first + second;
  }

  HWY_INLINE void add(Real value, float* plane) const {
    alignas(64) float doubled[2 * kLanes];
    hn::StoreInterleaved2(value.v, value.v, kReals, doubled);
    for (std::size_t i = 0; i < 2; ++i) {
      for (const std::size_t node : {lower[i], upper[i]}) {
        if (node >= kTile) store(load(plane + node) + load(doubled + i * kLanes), plane + node);
      }
    }
  }

  std::size_t lower[2], upper[2];
};

/// A bit for each pair of bits that has one.
std::uint32_t halve_bits(std::uint32_t bits) {
  bits = (bits | bits >> 1) & 0x55555555;
  bits = (bits | bits >> 1) & 0x33333333;
  bits = (bits | bits >> 2) & 0x0f0f0f0f;
  bits = (bits | bits >> 4) & 0x00ff00ff;
  return (bits | bits >> 8) & 0xffff;
}

void coarsen(Team& team, const Poisson& fine, const Wet& fine_wet, Level& level) {
  const Poisson coarse = level.poisson;
  const Children* children = level.children.data();
  level.wet.nodes.resize(level.lines.size());
  std::uint16_t* wet = level.wet.nodes.data();
  const std::uint16_t* wet_below = fine_wet.nodes.data();
  each_line(team, level.lines, [=](std::size_t line) HWY_ATTR {
    std::uint32_t bits = 0;
    for (std::size_t child = 0; child < 4; ++child) {
      const std::uint32_t node = children[line][child];
      bits |= (node != 0 ? std::uint32_t{wet_below[Lines::line_of(node)]} : 0) << child % 2 * kTile;
    }
    wet[line] = static_cast<std::uint16_t>(halve_bits(bits));
    for (float* plane : {coarse.across, coarse.upward, coarse.leak, coarse.rough, coarse.smooth}) {
      fill_line(plane + Lines::node(line), 0.0f);
    }
  });
  list_vectors(level.lines, level.wet);
  each_wet(team, level.wet, [=](const Site& site) HWY_ATTR {
    const Under under(children, site);
    // Half the sum, as a coarse link is twice as long.
    store(0.5f * under.pairs(fine.across)[1], coarse.across + site.at);
    store(0.5f * under.sum(fine.upward, false), coarse.upward + site.at);
    store(0.5f * under.sum(fine.leak), coarse.leak + site.at);
  });
  each_wet(team, level.wet, [=](const Site& site) HWY_ATTR {
    const Real diagonal =
        load(coarse.leak + site.at) + total(links(coarse.across, coarse.upward, site));
    store(diagonal, coarse.diagonal + site.at);
    store(only(diagonal > 0.0f, 1.0f / max(diagonal, 1e-9f)), coarse.inverse + site.at);
  });
}

void sweep(Team& team, const Poisson& on, const Wet& wet, const float* from, float* to) {
  each_wet(team, wet,
           [=](const Site& site) HWY_ATTR { store(relax(on, from, site, kBold), to + site.at); });
}

/// A V-cycle, but for its first sweep, which `pose` made, and its last.
void cycle(Team& team, const Poisson& on, const Wet& wet, std::span<const Level> coarser) {
  sweep(team, on, wet, on.rough, on.smooth);
  if (!coarser.empty()) {
    const Level& level = coarser.front();
    const Poisson& coarse = level.poisson;
    const Children* children = level.children.data();
    each_wet(team, wet, [=](const Site& site) HWY_ATTR {
      store(load(on.residual + site.at) - apply(on, on.smooth, site), on.rough + site.at);
    });
    each_wet(team, level.wet, [=, left_over = on.rough](const Site& site) HWY_ATTR {
      pose(coarse, Under(children, site).sum(left_over), site.at);
    });
    cycle(team, coarse, level.wet, coarser.subspan(1));
    each_wet(team, level.wet, [=, smooth = on.smooth](const Site& site) HWY_ATTR {
      Under(children, site).add(last_sweep(coarse, site), smooth);
    });
  }
  sweep(team, on, wet, on.smooth, on.rough);
}

int iterate(Team& team, const Multigrid::Problem& problem, Wet& wet, std::span<Level> levels,
            Array<float>& partial) {
  const Poisson on = problem.fine;
  list_vectors(*on.lines, wet);
  for (std::size_t i = 0; i < levels.size(); ++i) {
    coarsen(team, i == 0 ? on : levels[i - 1].poisson, i == 0 ? wet : levels[i - 1].wet, levels[i]);
  }
  float* pressure = problem.pressure;
  float* direction = problem.direction;
  // The leaks are in the diagonal and the coarse levels now, so their plane is free.
  float* applied = on.leak;

  problem.coupling->feel(pressure);
  problem.coupling->respond(on.residual, -1);
  double error = sum_wet(team, wet, partial, [=](const Site& site) HWY_ATTR {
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
    cycle(team, on, wet, levels);
    const double fit = sum_wet(team, wet, partial, [=](const Site& site) HWY_ATTR {
      const Real guess = last_sweep(on, site);
      store(guess, on.smooth + site.at);
      return guess * load(on.residual + site.at);
    });
    if (!(fit > 0)) break;
    const auto keep = static_cast<float>(iterations > 0 ? fit / last : 0);
    last = fit;
    // A pass of its own would work out the product with the new direction; this builds it from the
    // old product. The bodies' part comes after, so it is added to the residual directly.
    double curvature = sum_wet(team, wet, partial, [=](const Site& site) HWY_ATTR {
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
    error = sum_wet(team, wet, partial, [=](const Site& site) HWY_ATTR {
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
  level.lines.keys.resize(keys.size());
  level.children.resize(keys.size());
  TileKey* const halved = level.lines.keys.data();
  std::array<std::uint32_t, 4>* const children = level.children.data();
  std::size_t count = 0;
  for (std::size_t end = 0, size = keys.size(); end < size;) {
    // Merges an even row of lines with the odd one above it.
    const std::int32_t row = keys[end].y >> 1;
    std::size_t even = end;
    while (end < size && keys[end].y == 2 * row) ++end;
    const std::size_t middle = end;
    while (end < size && keys[end].y == 2 * row + 1) ++end;
    const auto column = [&](std::size_t line, std::size_t limit) {
      return line < limit ? keys[line].x >> 1 : std::numeric_limits<std::int32_t>::max();
    };
    for (std::size_t odd = middle; even < middle || odd < end; ++count) {
      const std::int32_t x = std::min(column(even, middle), column(odd, end));
      halved[count] = {row, x};
      children[count] = {};
      for (; column(even, middle) == x; ++even)
        children[count][keys[even].x & 1] = Lines::node(even);
      for (; column(odd, end) == x; ++odd)
        children[count][2 + (keys[odd].x & 1)] = Lines::node(odd);
    }
  }
  level.lines.keys.resize(count);
  level.children.resize(count);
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
  wet_.nodes.resize(problem.summaries.size());
  std::ranges::transform(problem.summaries, wet_.nodes.begin(), &LineSummary::liquid);
  return HWY_DYNAMIC_DISPATCH(iterate)(team, problem, wet_, {levels_.data(), depth_}, partial_);
}

std::size_t Multigrid::bytes() const {
  std::size_t sum = bytes_of(levels_, partial_) + wet_.bytes();
  for (const Level& level : levels_) {
    sum += level.lines.bytes() + level.planes.bytes() + level.wet.bytes() +
           bytes_of(level.children, level.before);
  }
  return sum;
}

}  // namespace virga::liquid
#endif
