#include "liquid/flow/gather.hpp"

#include <algorithm>
#include <bit>

#include "base/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "liquid/flow/gather.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace virga::liquid::HWY_NAMESPACE {
namespace {

#include "liquid/flow/lanes.inl"

/// A particle is held up fully where the level is above the second, and falls below the first.
constexpr float kFalls = 0.2f;
constexpr float kHeld = 0.45f;
/// Where the flow is slow, particles take more of its velocity, or the surface would simmer for
/// ever.
constexpr float kSlowBlend = 0.2f;
constexpr float kSlow = 0.32f;  ///< In units of `Step::pace`.
/// Grains where the level is below this are at the surface.
constexpr float kTopGrains = 0.9f;
/// The fastest that a particle slips past those of another density, in units of `Step::pace`.
constexpr float kMostDrift = 0.2f;

/// The grid as a vector of particles finds it.
struct Sample {
  Real flow_u, flow_v, change_u, change_v;
  Real level;
  Real liquid;  ///< The weight of the corners that are liquid.
  Real density;
  Real denser_x, denser_y;  ///< The density's gradient, over the whole cell.
};

struct Row {
  const float *flow_u, *flow_v, *change_u, *change_v, *level, *density;
  std::size_t lower, upper;  ///< The first nodes of its two lines.
};

/// Samples for particles whose cells lie within one vector's width from `first`. Neighbouring
/// particles have neighbouring cells, so a shuffle does the work of a gather.
template <bool Mixed>
HWY_INLINE Sample sample_from(const Row& row, int first, Word column, const Four& weights) {
  const Word offset = (column - static_cast<std::uint32_t>(first)) & std::uint32_t{kLanes - 1};
  const auto lanes = hn::IndicesFromVec(kReals, hn::BitCast(kSigned, offset.v));
  const auto corners = [&](const float* plane) HWY_ATTR {
    const auto from = [&](std::size_t node) HWY_ATTR {
      return Real(hn::TableLookupLanes(load(plane + node + first).v, lanes));
    };
    return Four{from(row.lower), from(row.lower + 1), from(row.upper), from(row.upper + 1)};
  };
  const auto blend = [&](const Four& at) HWY_ATTR {
    return (weights.a * at.a + weights.b * at.b) + (weights.c * at.c + weights.d * at.d);
  };
  const Four levels = corners(row.level);
  const Four density = Mixed ? corners(row.density) : Four{1.0f, 1.0f, 1.0f, 1.0f};
  return {blend(corners(row.flow_u)),
          blend(corners(row.flow_v)),
          blend(corners(row.change_u)),
          blend(corners(row.change_v)),
          blend(levels),
          (only(levels.a > kSurface, weights.a) + only(levels.b > kSurface, weights.b)) +
              (only(levels.c > kSurface, weights.c) + only(levels.d > kSurface, weights.d)),
          blend(density),
          0.5f * ((density.b - density.a) + (density.d - density.c)),
          0.5f * ((density.c - density.a) + (density.d - density.b))};
}

template <bool Mixed>
HWY_INLINE Sample sample(const Row& row, const Mote* motes, Word column, const Four& weights,
                         Test wanted) {
  if constexpr (kWidth == kTile) return sample_from<Mixed>(row, 0, column, weights);
  Sample all{0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 0.0f, 1.0f, 0.0f, 0.0f};
  for (std::uint32_t left = bits_of(wanted); left != 0;) {
    const int first = static_cast<int>(motes[std::countr_zero(left)].x);
    const Test now = clear(column - static_cast<std::uint32_t>(first), ~std::uint32_t{kLanes - 1});
    const Sample some = sample_from<Mixed>(row, first, column, weights);
    all = {pick(now, some.flow_u, all.flow_u),     pick(now, some.flow_v, all.flow_v),
           pick(now, some.change_u, all.change_u), pick(now, some.change_v, all.change_v),
           pick(now, some.level, all.level),       pick(now, some.liquid, all.liquid),
           pick(now, some.density, all.density),   pick(now, some.denser_x, all.denser_x),
           pick(now, some.denser_y, all.denser_y)};
    left &= ~bits_of(now);
  }
  return all;
}

/// `Plain` is for a tile of one substance, in a liquid that is all like water.
template <bool Plain>
class TileMover {
 public:
  TileMover(const Step& step, std::size_t tile, Mote* moved)
      : step_(step),
        tile_(step.swarm.tiles[tile]),
        patch_(step.grid.patch_of_tile[tile] != Patch::kNone
                   ? step.grid.patches[step.grid.patch_of_tile[tile]]
                   : kNoPatch),
        motes_(&step.swarm.motes[tile_.begin]),
        tags_(&step.swarm.tags[tile_.begin]),
        moved_(moved) {}

  HWY_INLINE void run() const {
    if (patch_.rows != 0 && step_.outbox.distant) {
      for (const int field :
           {Grid::kFlowU, Grid::kFlowV, Grid::kChangeU, Grid::kChangeV, int{Grid::Level}}) {
        for (const std::uint32_t node : patch_.nodes)
          hwy::Prefetch(step_.grid[field] + node + kTile);
      }
    }
    for (std::size_t row = 0, end = 0; row < kTile; row = end) {
      end = row + 1;
      if (patch_.nodes[row] != 0) {
        flow(row);
        continue;
      }
      while (end < kTile && patch_.nodes[end] == 0) ++end;
      for (int i = tile_.rows[2 * row]; i < tile_.rows[2 * end]; i += kWidth) {
        const Motes from = load(motes_ + i);
        const Real vx = from.vx + step_.gravity.x;
        const Real vy = from.vy + step_.gravity.y;
        finish(i, from, {vx, vy, vx, vy});
      }
    }
  }

 private:
  static constexpr Patch kNoPatch{};

  HWY_INLINE void flow(std::size_t y) const {
    const Grid& grid = step_.grid;
    const Link link = grid.lines.links[Lines::line_of(patch_.nodes[y])];
    const Row row{grid[Grid::kFlowU],   grid[Grid::kFlowV],
                  grid[Grid::kChangeU], grid[Grid::kChangeV],
                  grid[Grid::Level],    grid[grid.mixed ? Grid::Density : Grid::Level],
                  patch_.nodes[y],      link.up};
    const Vec2 gravity = step_.gravity;
    const bool powders = overlap(tile_.substances, step_.materials.powders);
    const float one_blend = step_.materials.blend[std::countr_zero(tile_.substances.bits)];
    const float fading = kSlowBlend / (kSlow * kSlow * step_.pace * step_.pace);
    const int end = tile_.rows[2 * y + 2];
    for (int i = tile_.rows[2 * y]; i < end; i += kWidth) {
      const Motes from = load(motes_ + i);
      const Word column = to_word(from.x);
      Four weights = corner_weights(from.x - to_real(column), from.y - static_cast<float>(y));
      Test gridded = both(from.x < static_cast<float>(link.cells), first_lanes(end - i));
      if (patch_.shaded) {
        const Word hidden = load_first(step_.hidden + tile_.begin + i, tile_.count() - i);
        weights = without(hidden, weights);
        gridded = unless(same(hidden, kAllHidden), gridded);
      }
      const Sample at = sample<!Plain>(row, motes_ + i, column, weights, gridded);
      // Corners in the air take the change of those in the liquid.
      const Real held = clamp((at.level - kFalls) * (1 / (kHeld - kFalls)), 0.0f, 1.0f);
      const Real scale = held / max(at.liquid, 0.02f);
      const Real change_u = only(gridded, at.change_u * scale);
      const Real change_v = only(gridded, at.change_v * scale);
      const Real own_u = from.vx + gravity.x;
      const Real own_v = from.vy + gravity.y;
      const Real flow_u = pick(gridded, at.flow_u, own_u);
      const Real flow_v = pick(gridded, at.flow_v, own_v);
      const Real u = flow_u + change_u;
      const Real v = flow_v + change_v;
      const Real blend =
          max(Plain ? one_blend : by_substance(step_.materials.blend, load(tags_ + i)),
              kSlowBlend - fading * (u * u + v * v));
      Motes to{u, v, own_u + blend * (flow_u - own_u) + change_u,
               own_v + blend * (flow_v - own_v) + change_v};
      if (!Plain && grid.mixed && grid.layered)
        drift(load(tags_ + i), at, gridded, change_u, change_v, to);
      if (!Plain && powders) grip(load(tags_ + i), at, gridded, to);
      finish(i, from, to);
    }
  }

  /// Within one cell the grid cannot part oil from water, so each particle floats or sinks by
  /// itself.
  HWY_INLINE void drift(Word tags, const Sample& at, Test gridded, Real lift_x, Real lift_y,
                        Motes& by) const {
    const Real own = by_substance(step_.materials.density, tags);
    const Real contrast = at.density - own;
    // Only strays do. Where two liquids meet in bulk, it would open a gap or let them burrow.
    const Real boundary = sqrt(at.denser_x * at.denser_x + at.denser_y * at.denser_y);
    const Real stray = max(abs(contrast) - 1.3f * boundary, 0.0f);
    const Real steps = by_substance(step_.materials.drift, tags) * clamp(contrast, -stray, stray) /
                       max(own, at.density);
    const float most = kMostDrift * step_.pace;
    by.x += only(gridded, clamp(steps * lift_x, -most, most));
    by.y += only(gridded, clamp(steps * lift_y, -most, most));
  }

  /// Grains at the surface are in no whole cell, so no stress holds them, and they would trickle
  /// down.
  HWY_INLINE void grip(Word tags, const Sample& at, Test gridded, Motes& by) const {
    const Real most = by_substance(step_.materials.friction, tags) * (0.5f * length(step_.gravity));
    const Test top = both(gridded, both(at.liquid > 0.0f, at.level < kTopGrains));
    const Test stuck = both(top, by.x * by.x + by.y * by.y < most * most);
    by = {unless(stuck, by.x), unless(stuck, by.y), unless(stuck, by.vx), unless(stuck, by.vy)};
  }

  /// `by` holds how far each moves, and its new velocity.
  HWY_INLINE void finish(int i, const Motes& from, const Motes& by) const {
    // The next tile follows in memory, and pairs look into it.
    if (step_.outbox.distant && i % kTile < kWidth) {
      const std::size_t at = tile_.begin + i;
      const std::size_t ahead = std::min(at + tile_.count(), step_.swarm.motes.size());
      prefetch(&step_.swarm.motes[ahead], kTile);
      prefetch(&step_.swarm.tags[ahead], kTile);
      prefetch(step_.outbox.motes + at, kTile);
      prefetch(step_.outbox.tags + at, kTile);
      prefetch(step_.outbox.routes + at, kTile);
    }
    const auto limit = [](Real x) HWY_ATTR { return clamp(x, -kMaxSpeed, kMaxSpeed); };
    store({from.x + limit(by.x), from.y + limit(by.y), limit(by.vx), limit(by.vy)}, moved_ + i);
  }

  const Step& step_;
  const Tile& tile_;
  const Patch& patch_;
  const Mote* motes_;
  const Tag* tags_;
  Mote* moved_;
};

void gather(const Step& step, std::size_t tile, Mote* moved) {
  if (!step.grid.mixed && std::has_single_bit(step.swarm.tiles[tile].substances.bits)) {
    TileMover<true>(step, tile, moved).run();
  } else {
    TileMover<false>(step, tile, moved).run();
  }
}

}  // namespace
}  // namespace virga::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::liquid {

HWY_EXPORT(gather);

void gather_tile(const Step& step, std::size_t tile, Mote* moved) {
  HWY_DYNAMIC_DISPATCH(gather)(step, tile, moved);
}

}  // namespace virga::liquid
#endif
