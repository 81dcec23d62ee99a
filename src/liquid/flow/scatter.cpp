#include "liquid/flow/scatter.hpp"

#include <algorithm>
#include <bit>

#include "base/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "liquid/flow/scatter.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace virga::liquid::HWY_NAMESPACE {
namespace {

#include "liquid/flow/lanes.inl"

#include "liquid/flow/sites.inl"

using Round = Scatter::Round;

/// Where the pressure was above this, a thin place is a passing hole, not the surface. Without this
/// memory a stirred, deep pool lets its pressure out through such holes, and sinks.
constexpr float kHolePressure = 0.3f;
constexpr float kHoleLevel = 0.7f;

/// The fields that a round's three sums end in.
constexpr std::array<int, 3> fields_of(Round round) {
  if (round == Round::Stiffness) return {Grid::Density, Grid::Viscosity, Grid::Friction};
  // Only the second is wanted; the others are overwritten later.
  if (round == Round::Tension) return {Grid::Mass, Grid::Tension, Grid::U};
  return {Grid::Mass, Grid::U, Grid::V};
}

/// Where a sum for one corner of each cell waits to be added to its node.
int corner_field(Round round, int sum, int corner) {
  return corner == 0 ? fields_of(round)[sum] : Grid::Spare + 3 * sum + corner - 1;
}

/// Strides within `Scratch::sums`.
constexpr std::size_t kSumRow = std::size_t{4} * kTile, kCellRow = 3 * kSumRow;

/// Motes that are ready to be added to their cells.
struct Batch {
  static constexpr int kSize = 256;
  /// One vector of them.
  struct alignas(kLanes * sizeof(float)) Lot {
    float weights[4 * kLanes];
    float first[kLanes], second[kLanes];
    std::uint32_t cells[kLanes];
  };
  Lot lots[kSize / kLanes];
};

template <bool Mixed>
HWY_INLINE void weigh(const Step& step, const Patch& patch, Round round, std::uint32_t begin,
                      int count, Batch& batch) {
  const Mote* const from = &step.swarm.motes[begin];
  const std::uint32_t* const hidden = patch.shaded ? step.hidden + begin : nullptr;
  Batch::Lot* lot = batch.lots;
  for (int i = 0; i < count; i += kWidth, ++lot) {
    const Motes motes = load(from + i);
    const Real column = floor(motes.x);
    const Real row = floor(motes.y);
    Four weights = corner_weights(motes.x - column, motes.y - row);
    if (hidden != nullptr) hide(load_first(hidden + i, count - i), weights);
    Real first = motes.vx;
    Real second = motes.vy;
    if constexpr (Mixed) {
      const Materials& materials = step.materials;
      const Word tags = load(&step.swarm.tags[begin + i]);
      if (round == Round::Momentum) {
        const Real mass = by_substance(materials.density, tags);
        weights = {weights.a * mass, weights.b * mass, weights.c * mass, weights.d * mass};
      } else {
        first =
            by_substance(round == Round::Tension ? materials.tension : materials.viscosity, tags);
        second = by_substance(materials.friction, tags);
      }
    }
    store_four(weights, lot->weights);
    store(first, lot->first);
    store(second, lot->second);
    store(low_bits(row * float{kCellRow} + column * 4.0f, 0xffff), lot->cells);
  }
}

/// Meanwhile it fetches as many motes from `next` on.
HWY_INLINE void add_to_cells(const Batch& batch, std::size_t count, const Mote* next,
                             Scatter::Scratch& scratch) {
  const auto add_one = [&](const Batch::Lot& lot, std::size_t lane) HWY_ATTR {
    const auto first = hn::Set(kQuad, lot.first[lane]);
    const auto second = hn::Set(kQuad, lot.second[lane]);
    float* const cell = scratch.sums + lot.cells[lane];
    for (std::size_t k = 0; k < 4; k += kQuadLanes) {
      const auto add = [&](float* to, auto value)
                           HWY_ATTR { hn::Store(hn::Add(hn::Load(kQuad, to), value), kQuad, to); };
      const auto weights = hn::LoadU(kQuad, lot.weights + 4 * lane + k);
      add(cell + k, weights);
      add(cell + k + kSumRow, hn::Mul(weights, first));
      add(cell + k + 2 * kSumRow, hn::Mul(weights, second));
    }
  };
  // Neighbours share a cell, and each would wait for the other's sum. So they are taken apart.
  const std::size_t whole = count / kTile * kTile;
  for (std::size_t i = 0; i < whole; i += kTile) {
    prefetch(next + i, kTile);
    const Batch::Lot* lots = batch.lots + i / kLanes;
    HWY_UNROLL(16)
    for (std::size_t k = 0; k < kTile; ++k) {
      const std::size_t mote = k % 4 * 4 + k / 4;
      add_one(lots[mote / kLanes], mote % kLanes);
    }
  }
  HWY_UNROLL(1)
  for (std::size_t i = whole; i < count; ++i) add_one(batch.lots[i / kLanes], i % kLanes);
}

/// Moves a patch's sums to the grid, one field for each corner.
HWY_INLINE void unload(const Step& step, const Patch& patch, Round round,
                       Scatter::Scratch& scratch) {
  Grid& grid = step.grid;
  const Tile* tile = patch.tile != Patch::kNone ? &step.swarm.tiles[patch.tile] : nullptr;
  for (int sum = 0; sum < 3; ++sum) {
    std::array<float*, 4> planes{};
    for (int corner = 0; corner < 4; ++corner)
      planes[corner] = grid[corner_field(round, sum, corner)];
    for (std::uint32_t rows = patch.rows; rows != 0; rows &= rows - 1) {
      const std::size_t row = std::countr_zero(rows);
      const std::uint32_t node = patch.nodes[row];
      const std::array to{planes[0] + node, planes[1] + node, planes[2] + node, planes[3] + node};
      const auto put = [&](const Four& four, std::size_t lane) HWY_ATTR {
        store(four.a, to[0] + lane);
        store(four.b, to[1] + lane);
        store(four.c, to[2] + lane);
        store(four.d, to[3] + lane);
      };
      int cells = 0;
      if (tile != nullptr && tile->rows[2 * row] != tile->rows[2 * row + 2]) {
        float* sums = scratch.sums + kCellRow * row + kSumRow * sum;
        for (std::size_t lane = 0; lane < kTile; lane += kLanes)
          put(load_four(sums + 4 * lane), lane);
        for (std::size_t i = 0; i < kSumRow; i += kTile) fill_line(sums + i, 0.0f);
        cells = grid.lines.links[Lines::line_of(node)].cells;
      }
      // Only whole cells count, and those are all, all but the last, or none.
      if (cells == 0) {
        for (float* line : to) fill_line(line, 0.0f);
      } else if (cells < kTile) {
        for (float* line : to) line[kTile - 1] = 0;
      }
    }
  }
}

void scatter_patch(const Step& step, const Patch& patch, Round round, Scatter::Scratch& scratch) {
  for (int field = Grid::Mass; step.outbox.distant && field < Grid::Level + Grid::kSpares;
       ++field) {
    const float* plane = step.grid[field < Grid::Level ? field : field - Grid::Level + Grid::Spare];
    for (const std::uint32_t node : patch.nodes) hwy::Prefetch(plane + node);
  }
  Batch batch;
  // Each run of rows that have lines is one run of motes.
  for (std::uint32_t rows = patch.tile != Patch::kNone ? patch.rows : 0; rows != 0;) {
    const Tile& tile = step.swarm.tiles[patch.tile];
    const std::size_t low = std::countr_zero(rows);
    const std::size_t high = low + std::countr_one(rows >> low);
    rows &= ~0u << high;
    const int end = tile.rows[2 * high];
    for (int i = tile.rows[2 * low]; i < end; i += Batch::kSize) {
      const int count = std::min(end - i, Batch::kSize);
      if (step.grid.mixed) {
        weigh<true>(step, patch, round, tile.begin + i, count, batch);
      } else {
        weigh<false>(step, patch, round, tile.begin + i, count, batch);
      }
      add_to_cells(batch, count,
                   &step.swarm.motes[std::min<std::size_t>(tile.begin + i + count,
                                                           step.swarm.motes.size() - count)],
                   scratch);
    }
  }
  unload(step, patch, round, scratch);
}

/// Adds up what the four cells around each node have for it.
class Corners {
 public:
  Corners(const Grid& grid, Round round, int sum) {
    for (int corner = 0; corner < 4; ++corner) of_[corner] = grid[corner_field(round, sum, corner)];
  }
  HWY_INLINE Real operator()(const Site& site) const {
    return (load(of_[0] + site.at) + load(of_[1] + site.at - 1)) +
           (load(of_[2] + site.down) + load(of_[3] + site.down - 1));
  }

 private:
  std::array<const float*, 4> of_{};
};

constexpr float kTiny = 1e-9f;

void fold_substance(const Step& step, Round round) {
  Grid& grid = step.grid;
  const std::array sums{Corners(grid, round, 0), Corners(grid, round, 1), Corners(grid, round, 2)};
  const std::array fields = fields_of(round);
  const std::array to{grid[fields[0]], grid[fields[1]], grid[fields[2]]};
  each_node(step.team, grid.lines, [=](const Site& site) HWY_ATTR {
    const Real count = sums[0](site);
    const Real share = 1.0f / max(count, kTiny);
    store(count, to[0] + site.at);
    store(sums[1](site) * share, to[1] + site.at);
    store(sums[2](site) * share, to[2] + site.at);
  });
}

void fold(const Step& step, Round round) {
  if (round != Round::Momentum) return fold_substance(step, round);
  Grid& grid = step.grid;
  const Lines* lines = &grid.lines;
  const std::array sums{Corners(grid, round, 0), Corners(grid, round, 1), Corners(grid, round, 2)};
  float* masses = grid[Grid::Mass];
  float* u = grid[Grid::U];
  float* v = grid[Grid::V];
  float* levels = grid[Grid::Level];
  float* pressures = grid.kept(Grid::Pressure);

  float* densities = grid.mixed ? grid[Grid::Density] : nullptr;
  const Vec2 gravity = step.gravity;
  each_line(step.team, *lines, [=](std::size_t line) HWY_ATTR {
    const Link link = lines->links[line];
    each_site(*lines, line, [&](const Site& site) HWY_ATTR {
      const Real mass = sums[0](site);
      const Real share = 1.0f / max(mass, kTiny);
      store(mass, masses + site.at);
      store(sums[1](site) * share + gravity.x, u + site.at);
      store(sums[2](site) * share + gravity.y, v + site.at);
      Real count = mass;
      Real density = 1.0f;
      if (densities != nullptr) {
        count = load(densities + site.at);
        density = pick(count > kTiny, mass / max(count, kTiny), density);
        store(density, densities + site.at);
      }
      const Real volume = load(levels + site.at);
      const Real pressure = load(pressures + site.at);
      Real level = count * kParticleArea / max(volume, 0.2f);
      // A node that a solid has just covered is empty too, and must not stay liquid.
      const Test hole = both(pressure > kHolePressure * density, level > 0.02f);
      level = pick(hole, max(level, kHoleLevel), level);
      const Test inner = unless(first_lanes(link.inner_begin - site.lane),
                                first_lanes(link.inner_end - site.lane));
      level = pick(inner, level, min(level, kSurface));
      store(level, levels + site.at);
      store(only(level > kSurface, pressure), pressures + site.at);
    });
  });
}

}  // namespace
}  // namespace virga::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::liquid {

HWY_EXPORT(scatter_patch);
HWY_EXPORT(fold);

void Scatter::run(const Step& step) {
  Grid& grid = step.grid;
  scratch_.reserve(step.team);
  cuts_.reset(step.team, grid.patches.size());
  bool first = true;
  for (const Round round : {Round::Stiffness, Round::Tension, Round::Momentum}) {
    if ((round == Round::Stiffness && !grid.mixed) || (round == Round::Tension && !grid.tense)) {
      continue;
    }
    step.team.each(grid.patches.size(), kLeastSharedTiles, [&](std::size_t item, int worker) {
      Patch& patch = grid.patches[item];
      Scratch& scratch = scratch_[worker];
      if (first) {
        grid.prepare(patch);
        cut_patch(step, patch, scratch.cutter);
        for (const Cutter::Cell& cell : scratch.cutter.cells) cuts_.add(item, worker, cell.cut);
      }
      HWY_DYNAMIC_DISPATCH(scatter_patch)(step, patch, round, scratch);
    });
    if (first) apply_cuts(cuts_, grid);
    HWY_DYNAMIC_DISPATCH(fold)(step, round);
    first = false;
  }
  flood_crevices(cuts_, step.pace * step.pace, grid);
}

}  // namespace virga::liquid
#endif
