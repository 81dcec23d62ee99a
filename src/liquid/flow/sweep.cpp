#include "liquid/flow/sweep.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/targets.hpp"
#include "liquid/flow/binning.hpp"
#include "liquid/flow/slide.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "liquid/flow/sweep.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace virga::liquid::HWY_NAMESPACE {
namespace {

#include "liquid/flow/lanes.inl"

float measure_paths(const Mote* starts, const Mote* ends, int count) {
  Real longest = 0.0f;
  for (int i = 0; i < count; i += kWidth) {
    const Motes start = load(starts + i);
    const Motes end = load(ends + i);
    const Real path = max(abs(end.x - start.x), abs(end.y - start.y));
    longest = max(longest, only(first_lanes(count - i), path));
  }
  return largest(longest);
}

/// Notes the motes whose paths may come within the clearance of a wall, a bit for each.
void suspect(const Tile& tile, const Mote* starts, const Mote* ends, float path, Sweeper& sweeper) {
  std::uint32_t* suspects = sweeper.suspects.data();
  // The starts' x, as far as any wall has needed them.
  sweeper.starts.resize(tile.count());
  float* const xs = sweeper.starts.data();
  int known = 0;
  const auto row = [](float y) {
    return static_cast<std::size_t>(std::clamp(2 * y, 0.0f, 1.0f * kBins));
  };
  for (const Wall& listed : sweeper.walls) {
    const Wall wall =
        listed;  // NOLINT(performance-unnecessary-copy-initialization): no store aliases it.
    const float reach = std::max(path, wall.stride) + kClearance;
    const auto [left, right] = std::minmax(wall.edge.a.x, wall.edge.b.x);
    const auto [low, high] = std::minmax(wall.edge.a.y, wall.edge.b.y);
    if (right < -reach || left > kTile + reach) continue;
    const int end = tile.rows[row(high + reach + 0.5f)];
    for (; known < end; known += kWidth) store(load(starts + known).x, xs + known);
    // From the start of a group, so that a vector's bits lie in one word.
    for (int i = tile.rows[row(low - reach)] / kTile * kTile; i < end; i += kWidth) {
      const Test beside = both(load(xs + i) > left - reach, load(xs + i) < right + reach);
      if (!any(beside)) continue;
      const auto [x, y, vx, vy] = load(starts + i);
      const Motes to = load(ends + i);
      const Real carried_x = wall.shift.x + (wall.turn.x * x - wall.turn.y * y);
      const Real carried_y = wall.shift.y + (wall.turn.y * x + wall.turn.x * y);
      const auto spans = [&](Vec2 axis, float length) HWY_ATTR {
        const float base = dot(wall.edge.a, axis);
        const Real first = carried_x * axis.x + carried_y * axis.y;
        const Real last = to.x * axis.x + to.y * axis.y;
        return both(min(first, last) < base + length + kClearance,
                    max(first, last) > base - kClearance);
      };
      const Test near = both(spans(wall.normal(), 0), spans(wall.along, wall.length));
      suspects[i / kTile] |= bits_of(both(both(near, beside), first_lanes(end - i))) << i % kTile;
    }
  }
}

void list_near(Vec2 start, float reach, SubstanceId substance, Sweeper& sweeper) {
  const int count = static_cast<int>(sweeper.walls.size());
  for (int i = 0; i < count; i += kWidth) {
    const auto column = [&](int which) HWY_ATTR { return load(&sweeper.outlines[which][i]); };
    const Real x = start.x - column(0);
    const Real y = start.y - column(1);
    const Real distance =
        max(abs(x * column(3) - y * column(2)), abs(x * column(2) + y * column(3)) - column(4));
    const Test near = both(distance < max(column(5), reach) + kClearance, first_lanes(count - i));
    for (std::uint32_t bits = bits_of(near); bits != 0; bits &= bits - 1) {
      const Wall& wall = sweeper.walls[i + std::countr_zero(bits)];
      if (!wall.edge.passes.has(substance)) sweeper.near.push_back(&wall);
    }
  }
}

}  // namespace
}  // namespace virga::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::liquid {

namespace {

HWY_EXPORT(measure_paths);
HWY_EXPORT(suspect);
HWY_EXPORT(list_near);

Wall wall_of(const Edge& edge, const Body& body, Point origin) {
  Wall wall{.edge = edge, .length = length(edge.b - edge.a)};
  wall.along = (edge.b - edge.a) * (1 / wall.length);
  wall.moves = body.next != body.frame;
  if (wall.moves) {
    wall.turn = narrow(unrotate(body.frame.turn, body.next.turn));
    wall.shift = narrow(body.next.to_world(body.frame.to_local(origin)) - origin);
    // A point that it meets may be a stride from it, where the turn carries things further still.
    const float turn = length(wall.turn - Vec2{1, 0});
    const float ends =
        std::max(length(wall.carry(edge.a) - edge.a), length(wall.carry(edge.b) - edge.b));
    wall.stride = (ends + turn * kClearance) / std::max(1 - turn, 0.1f);
  }
  wall.velocity = narrow(body.velocity.at(origin - body.next.to_world(body.center)));
  wall.spin = static_cast<float>(body.velocity.turn);
  return wall;
}

/// Makes walls of the edges that the tile's motes may meet within `reach`. Returns their longest
/// stride.
float find_walls(const Step& step, const Tile& tile, float reach, Sweeper& sweeper) {
  const Point origin = tile.key.origin();
  sweeper.edges.clear();
  sweeper.walls.clear();
  sweeper.reach = std::min(reach, kMaxTravel);
  step.solids.gather(tile.key.bounds().grown(sweeper.reach + kClearance), origin, Moment::End,
                     sweeper.edges);
  float longest = 0;
  for (const Edge& edge : sweeper.edges) {
    if (dot(edge.b - edge.a, edge.b - edge.a) < 1e-12f) continue;
    sweeper.walls.push_back(wall_of(edge, step.solids.bodies[edge.body], origin));
    longest = std::max(longest, sweeper.walls.back().stride);
  }
  return longest;
}

void list_outlines(Sweeper& sweeper) {
  for (Buffer<float>& column : sweeper.outlines) column.resize(sweeper.walls.size());
  for (std::size_t i = 0; i < sweeper.walls.size(); ++i) {
    const Wall& wall = sweeper.walls[i];
    const Vec2 middle = (wall.edge.a + wall.edge.b) * 0.5f;
    const std::array values{middle.x,     middle.y,        wall.along.x,
                            wall.along.y, wall.length / 2, wall.stride};
    for (std::size_t k = 0; k < values.size(); ++k) sweeper.outlines[k][i] = values[k];
  }
}

/// Fixed and buried particles stay where they are.
bool idle(const Step& step, Tag tag) {
  return tag.buried() || step.materials.fixed.has(tag.substance());
}

}  // namespace

void find_near(Vec2 start, float reach, SubstanceId substance, Sweeper& sweeper) {
  sweeper.near.clear();
  HWY_DYNAMIC_DISPATCH(list_near)(start, reach, substance, sweeper);
}

float longest_path(const Step& step, const Tile& tile, const Mote* moved) {
  return HWY_DYNAMIC_DISPATCH(measure_paths)(&step.swarm.motes[tile.begin], moved,
                                             static_cast<int>(tile.count()));
}

void sweep_tile(const Step& step, const Tile& tile, float path, Mote* moved, Sweeper& sweeper) {
  const Mote* starts = &step.swarm.motes[tile.begin];
  const Tag* tags = &step.swarm.tags[tile.begin];
  const std::uint32_t count = tile.count();
  sweeper.hits.clear();
  if (tile.has_buried || overlap(tile.substances, step.materials.fixed)) {
    for (std::uint32_t i = 0; i < count; ++i) {
      if (idle(step, tags[i])) moved[i] = {starts[i].x, starts[i].y, 0, 0};
    }
  }
  // A slide turns a path aside, and a moving wall may lengthen it.
  const float reach = 1.8f * path + 1.5f;
  const float stride = find_walls(step, tile, reach, sweeper);
  if (2.5f * stride + 0.5f > reach) find_walls(step, tile, reach + 2.5f * stride, sweeper);
  if (sweeper.walls.empty()) return;
  list_outlines(sweeper);

  const std::uint32_t words = (count + kTile - 1) / kTile;
  sweeper.suspects.resize(words);
  std::fill_n(sweeper.suspects.data(), words, 0u);
  HWY_DYNAMIC_DISPATCH(suspect)(tile, starts, moved, path, sweeper);
  for (std::uint32_t word = 0; word < words; ++word) {
    for (std::uint32_t bits = sweeper.suspects[word]; bits != 0; bits &= bits - 1) {
      const std::uint32_t i = word * kTile + std::countr_zero(bits);
      if (!idle(step, tags[i]) && !tags[i].gone())
        slide(step, tile, tile.begin + i, moved[i], sweeper);
    }
  }
}

}  // namespace virga::liquid
#endif
