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

#include "liquid/flow/row.inl"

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

/// The weight of the corners that are liquid: exactly 1 if all are.
HWY_INLINE HWY_FLATTEN Real liquid_part(const Four& weights, const Four& levels) {
  const auto air = [](Real level, Real weight)
                       HWY_ATTR { return unless(level > kSurface, weight); };
  return 1.0f - ((air(levels.a, weights.a) + air(levels.b, weights.b)) +
                 (air(levels.c, weights.c) + air(levels.d, weights.d)));
}

/// Each loop over a batch is kept short, so that a processor can overlap its rounds.
class TileMover {
 public:
  TileMover(const Step& step, std::size_t tile, const Nudges& nudges, Mote* moved)
      : row_(step.grid),
        step_(step),
        tile_(step.swarm.tiles[tile]),
        patch_(step.grid.patch_of_tile[tile] != Patch::kNone
                   ? step.grid.patches[step.grid.patch_of_tile[tile]]
                   : kNoPatch),
        nudges_(nudges),
        motes_(&step.swarm.motes[tile_.begin]),
        tags_(&step.swarm.tags[tile_.begin]),
        moved_(moved),
        one_blend_(step.materials.blend[std::countr_zero(tile_.substances.bits)]),
        fading_(kSlowBlend / (kSlow * kSlow * step.pace * step.pace)) {}

  HWY_INLINE float run() {
    if (patch_.rows != 0 && step_.outbox.distant) {
      for (const int field :
           {Grid::kFlowU, Grid::kFlowV, Grid::kChangeU, Grid::kChangeV, int{Grid::Level}}) {
        for (const std::uint32_t node : patch_.nodes)
          hwy::Prefetch(step_.grid[field] + node + kTile);
      }
    }
    const bool plain = !step_.grid.mixed && std::has_single_bit(tile_.substances.bits);
    for (std::size_t y = 0, next = 0; y < kTile; y = next) {
      const std::uint32_t node = patch_.nodes[y];
      next = y + 1;
      while (node == 0 && next < kTile && patch_.nodes[next] == 0) ++next;
      const int begin = tile_.rows[2 * y], end = tile_.rows[2 * next];
      if (begin == end) continue;
      if (step_.outbox.distant) fetch_ahead(begin, end - begin);
      if (node == 0) {
        fall(begin, end - begin);
        continue;
      }
      const Link link = step_.grid.lines.links[Lines::line_of(node)];
      const std::uint32_t full = row_.enter(node, link.up) & ((1u << link.cells) - 1);
      for (int first = begin; first < end; first += kBatch) {
        const int count = std::min(end - first, kBatch);
        sample(place(first, count, static_cast<float>(y), link.cells, full));
        for (Lot& lot : std::span(lots_, (count + kWidth - 1) / kWidth)) row_.blend_flow(lot);
        plain ? flow<true>(first, count) : flow<false>(first, count);
      }
    }
    return largest(longest_);
  }

 private:
  static constexpr Patch kNoPatch{};
  static constexpr int kBatch = 96;

  /// The next tile follows in memory, and pairs look into it.
  HWY_INLINE void fetch_ahead(std::size_t first, std::size_t count) const {
    const std::size_t at = tile_.begin + first;
    const std::size_t ahead = std::min(at + tile_.count(), step_.swarm.motes.size() - count);
    prefetch(&step_.swarm.motes[ahead], count);
    prefetch(&step_.swarm.tags[ahead], count);
    prefetch(step_.outbox.motes + at, count);
    prefetch(step_.outbox.tags + at, count);
    prefetch(step_.outbox.routes + at, count);
  }

  HWY_INLINE void fall(int first, int count) {
    const Vec2 gravity = step_.gravity;
    move(first, count, [&](int /*i*/, const Motes& from) HWY_ATTR {
      const Real vx = from.vx + gravity.x;
      const Real vy = from.vy + gravity.y;
      return Motes{vx, vy, vx, vy};
    });
  }

  /// Returns how many of `shallow_` it has listed: those with a mote outside the first run of
  /// `full`.
  HWY_INLINE std::size_t place(int first, int count, float y, float cells, std::uint32_t full) {
    const Mote* const motes = motes_ + first;
    const std::uint32_t* const hiddens =
        patch_.shaded ? step_.hidden + tile_.begin + first : nullptr;
    const int left = static_cast<int>(tile_.count()) - first;
    const int begin = std::countr_zero(full | 1u << kTile);
    const Real first_full = static_cast<float>(begin);
    const Real last_full = static_cast<float>(begin + std::countr_one(full >> begin) - 1);
    std::size_t listed = 0;
    Lot* lot = lots_;
    for (int i = 0; i < count; i += kWidth, ++lot) {
      const Motes from = load(motes + i);
      const Real column = floor(from.x);
      Four weights = corner_weights(from.x - column, from.y - y);
      Real gridded = truth(column < cells);
      const bool shallow = any(either(column<first_full, column> last_full));
      if (hiddens != nullptr) {
        const Word hidden = load_first(hiddens + i, left - i);
        if (hide(hidden, weights)) gridded = unless(same(hidden, kAllHidden), gridded);
      }
      lot->place(weights, column);
      store(gridded, lot->gridded);
      store(gridded, lot->scale);
      shallow_[listed] = lot;
      listed += shallow ? 1 : 0;
    }
    return listed;
  }

  /// Corners in the air take the change of those in the liquid.
  HWY_INLINE void sample(std::size_t listed) {
    for (Lot* lot : std::span(shallow_, listed)) {
      const Four levels = row_.corners(Row::Level, *lot);
      const Real held =
          clamp((lot->blend(levels) - kFalls) * (1 / (kHeld - kFalls)), 0.0f, load(lot->gridded));
      store(held / max(liquid_part(lot->weights(), levels), 0.02f), lot->scale);
    }
  }

  /// `Plain` is for a tile of one substance, in a liquid that is all like water.
  template <bool Plain>
  HWY_INLINE void flow(int first, int count) {
    const Vec2 gravity = step_.gravity;
    const bool layered = step_.grid.mixed && step_.grid.layered;
    const bool powders = overlap(tile_.substances, step_.materials.powders);
    const Real one_blend = one_blend_, fading = fading_;
    const Lot* next = lots_;
    move(first, count, [&](int i, const Motes& from) HWY_ATTR {
      const Lot& lot = *next++;
      const Four at = row_.flow(lot);
      const Test gridded = load(lot.gridded) > 0.0f;
      const Real change_u = at.c * load(lot.scale);
      const Real change_v = at.d * load(lot.scale);
      const Real own_u = from.vx + gravity.x;
      const Real own_v = from.vy + gravity.y;
      const Real lag_u = only(gridded, at.a - own_u);
      const Real lag_v = only(gridded, at.b - own_v);
      const Real flip_u = own_u + change_u;
      const Real flip_v = own_v + change_v;
      const Real u = flip_u + lag_u;
      const Real v = flip_v + lag_v;
      const Word tags = Plain ? 0u : load(tags_ + first + i);
      const Real part = max(Plain ? one_blend : by_substance(step_.materials.blend, tags),
                            kSlowBlend - fading * (u * u + v * v));
      Motes by{u, v, flip_u + part * lag_u, flip_v + part * lag_v};
      if (!Plain && layered) drift(tags, lot, gridded, change_u, change_v, by);
      if (!Plain && powders) grip(tags, lot, gridded, by);
      return by;
    });
  }

  /// Within one cell the grid cannot part oil from water, so each particle floats or sinks by
  /// itself.
  HWY_INLINE void drift(Word tags, const Lot& lot, Test gridded, Real lift_x, Real lift_y,
                        Motes& by) const {
    const Four at = row_.corners(Row::Density, lot);
    const Real density = lot.blend(at);
    const Real denser_x = 0.5f * ((at.b - at.a) + (at.d - at.c));
    const Real denser_y = 0.5f * ((at.c - at.a) + (at.d - at.b));
    const Real own = by_substance(step_.materials.density, tags);
    const Real contrast = density - own;
    // Only strays do. Where two liquids meet in bulk, it would open a gap or let them burrow.
    const Real boundary = sqrt(denser_x * denser_x + denser_y * denser_y);
    const Real stray = max(abs(contrast) - 1.3f * boundary, 0.0f);
    const Real steps = by_substance(step_.materials.drift, tags) * clamp(contrast, -stray, stray) /
                       max(own, density);
    const float most = kMostDrift * step_.pace;
    by.x += only(gridded, clamp(steps * lift_x, -most, most));
    by.y += only(gridded, clamp(steps * lift_y, -most, most));
  }

  /// Grains at the surface are in no whole cell, so no stress holds them, and they would trickle
  /// down.
  HWY_INLINE void grip(Word tags, const Lot& lot, Test gridded, Motes& by) const {
    const Real most = by_substance(step_.materials.friction, tags) * (0.5f * length(step_.gravity));
    const Four levels = row_.corners(Row::Level, lot);
    const Test top = both(
        gridded, both(liquid_part(lot.weights(), levels) > 1e-6f, lot.blend(levels) < kTopGrains));
    const Test stuck = both(top, by.x * by.x + by.y * by.y < most * most);
    by = {unless(stuck, by.x), unless(stuck, by.y), unless(stuck, by.vx), unless(stuck, by.vy)};
  }

  /// `motion(i, from)` gives how far each moves, and its new velocity. Lanes beyond `count` are
  /// overwritten by the next batch.
  template <class Motion>
  HWY_INLINE void move(int first, int count, const Motion& motion) {
    const Mote* const motes = motes_ + first;
    Mote* const moved = moved_ + first;
    const Nudges nudges = nudges_;
    const auto limit = [](Real x) HWY_ATTR { return clamp(x, -kMaxSpeed, kMaxSpeed); };
    Real longest = longest_, path = 0.0f;
    int i = 0;
    for (; i < count; i += kWidth) {
      const Motes from = load(motes + i);
      Motes by = motion(i, from);
      if (nudges.x != nullptr) {
        by.x += load(nudges.x + first + i);
        by.y += load(nudges.y + first + i);
        if (nudges.vx != nullptr) {
          by.vx += load(nudges.vx + first + i);
          by.vy += load(nudges.vy + first + i);
        }
      }
      by = {limit(by.x), limit(by.y), limit(by.vx), limit(by.vy)};
      store({from.x + by.x, from.y + by.y, by.vx, by.vy}, moved + i);
      longest = max(longest, path);
      path = max(abs(by.x), abs(by.y));
    }
    longest_ = max(longest, only(first_lanes(count - i + kWidth), path));
  }

  Row row_;
  Lot lots_[kBatch / kWidth];
  Lot* shallow_[kBatch / kWidth];
  Real longest_ = 0.0f;
  const Step& step_;
  const Tile& tile_;
  const Patch& patch_;
  Nudges nudges_;
  const Mote* motes_;
  const Tag* tags_;
  Mote* moved_;
  float one_blend_, fading_;
};

float gather(const Step& step, std::size_t tile, const Nudges& nudges, Mote* moved) {
  return TileMover(step, tile, nudges, moved).run();
}

}  // namespace
}  // namespace virga::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::liquid {

HWY_EXPORT(gather);

float gather_tile(const Step& step, std::size_t tile, const Nudges& nudges, Mote* moved) {
  return HWY_DYNAMIC_DISPATCH(gather)(step, tile, nudges, moved);
}

}  // namespace virga::liquid
#endif
