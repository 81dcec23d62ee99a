#include "liquid/flow/sweep.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/targets.hpp"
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

/// The longest path along either axis.
float longest_path(const Mote* starts, const Mote* ends, int count) {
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
void suspect(const Wall& wall, const Tile& tile, const Mote* starts, const Mote* ends, float reach,
             std::uint32_t* suspects) {
  const auto row = [](float y) {
    return static_cast<std::size_t>(std::clamp(2 * y, 0.0f, 1.0f * kBins));
  };
  const auto [low, high] = std::minmax(wall.edge.a.y, wall.edge.b.y);
  const int end = tile.rows[row(high + reach + 0.5f)];
  // From the start of a vector, so that its bits lie in one word.
  for (int i = tile.rows[row(low - reach)] / kTile * kTile; i < end; i += kWidth) {
    Motes from = load(starts + i);
    const Motes to = load(ends + i);
    if (wall.moves) {
      from = {wall.shift.x + (wall.turn.x * from.x - wall.turn.y * from.y),
              wall.shift.y + (wall.turn.y * from.x + wall.turn.x * from.y), from.vx, from.vy};
    }
    const auto spans = [&](Vec2 axis, float length) HWY_ATTR {
      const float base = dot(wall.edge.a, axis);
      const Real first = from.x * axis.x + from.y * axis.y;
      const Real last = to.x * axis.x + to.y * axis.y;
      return both(min(first, last) < base + length + kClearance,
                  max(first, last) > base - kClearance);
    };
    const Test near = both(spans(wall.normal(), 0), spans(wall.along, wall.length));
    suspects[i / kTile] |= bits_of(both(near, first_lanes(end - i))) << i % kTile;
  }
}

}  // namespace
}  // namespace virga::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::liquid {

namespace {

HWY_EXPORT(longest_path);
HWY_EXPORT(suspect);

/// Makes walls of the edges within `reach` of the tile. Returns the farthest that any carries a
/// point.
float find_walls(const Step& step, const Tile& tile, float reach, Sweeper& sweeper) {
  const Point origin = tile.key.origin();
  sweeper.edges.clear();
  sweeper.walls.clear();
  step.solids.gather(tile.key.bounds().grown(reach), origin, Moment::End, sweeper.edges);
  float farthest = 0;
  for (const Edge& edge : sweeper.edges) {
    Wall wall{.edge = edge, .length = length(edge.b - edge.a)};
    if (wall.length < 1e-6f) continue;
    wall.along = (edge.b - edge.a) * (1 / wall.length);
    const Body& body = step.solids.bodies[edge.body];
    wall.moves = body.next != body.frame;
    if (wall.moves) {
      wall.turn = narrow(unrotate(body.frame.turn, body.next.turn));
      wall.shift = narrow(body.next.to_world(body.frame.to_local(origin)) - origin);
      for (const Vec2 corner : {Vec2{0, 0}, {kTile, 0}, {0, kTile}, {kTile, kTile}}) {
        farthest = std::max(farthest, length(wall.carry(corner) - corner));
      }
    }
    wall.velocity = narrow(body.velocity.at(origin - body.next.to_world(body.center)));
    wall.spin = static_cast<float>(body.velocity.turn);
    sweeper.walls.push_back(wall);
  }
  return farthest;
}

/// Fixed and buried particles stay where they are.
bool idle(const Step& step, Tag tag) {
  return tag.buried() || step.materials.fixed.has(tag.substance());
}

}  // namespace

void sweep_tile(const Step& step, const Tile& tile, Mote* moved, Sweeper& sweeper) {
  const Mote* starts = &step.swarm.motes[tile.begin];
  const Tag* tags = &step.swarm.tags[tile.begin];
  const std::uint32_t count = tile.count();
  sweeper.hits.clear();
  if (tile.has_buried || overlap(tile.substances, step.materials.fixed)) {
    for (std::uint32_t i = 0; i < count; ++i) {
      if (idle(step, tags[i])) moved[i] = {starts[i].x, starts[i].y, 0, 0};
    }
  }
  const float path = HWY_DYNAMIC_DISPATCH(longest_path)(starts, moved, static_cast<int>(count));
  // A slide turns a path aside, and a moving wall may lengthen it.
  const float reach = 2.2f * path + 1;
  const float carried = find_walls(step, tile, reach, sweeper);
  if (carried > 0.1f) find_walls(step, tile, reach + 4 * carried, sweeper);
  if (sweeper.walls.empty()) return;

  const std::uint32_t words = (count + kTile - 1) / kTile;
  sweeper.suspects.resize(words);
  std::fill_n(sweeper.suspects.data(), words, 0u);
  const float near = std::max(path, carried) + kClearance;
  for (const Wall& wall : sweeper.walls) {
    const auto [left, right] = std::minmax(wall.edge.a.x, wall.edge.b.x);
    if (right < -near || left > kTile + near) continue;
    HWY_DYNAMIC_DISPATCH(suspect)(wall, tile, starts, moved, near, sweeper.suspects.data());
  }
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
