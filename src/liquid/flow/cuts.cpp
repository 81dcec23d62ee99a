#include "liquid/flow/cuts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/targets.hpp"
#include "liquid/flow/segment.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "liquid/flow/cuts.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace virga::liquid::HWY_NAMESPACE {
namespace {

#include "liquid/flow/lanes.inl"

// A lattice in which no two points share a row or a column, so that straight walls are placed to a
// sixteenth of a cell.
constexpr auto kSamples = [] {
  std::array<std::array<float, kTile>, 2> samples{};
  for (int i = 0; i < kTile; ++i) {
    samples[0][i] = (static_cast<float>(i) + 0.5f) / kTile;
    samples[1][i] = (static_cast<float>((7 * i + 4) % kTile) + 0.5f) / kTile;
  }
  return samples;
}();

/// The corners that an edge hides from each point, whose cell's lower left corner is given.
HWY_INLINE Word hidden_corners(const Edge& edge, Real x, Real y, Real column, Real row) {
  const Vec2 along = edge.b - edge.a;
  const auto left_of_edge = [&](Real px, Real py) HWY_ATTR {
    return (py - edge.a.y) * along.x > (px - edge.a.x) * along.y;
  };
  const Test side = left_of_edge(x, y);
  Word hidden = 0u;
  for (std::uint32_t corner = 0; corner < 4; ++corner) {
    const Real cx = column + static_cast<float>(corner & 1);
    const Real cy = row + static_cast<float>(corner >> 1);
    // Edges that share an end get the same answer for it, so no sight line slips between them.
    const auto left_of_sight = [&](Vec2 end) HWY_ATTR {
      return (cx - x) * (end.y - y) > (cy - y) * (end.x - x);
    };
    const Test crosses = both(differ(side, left_of_edge(cx, cy)),
                              differ(left_of_sight(edge.a), left_of_sight(edge.b)));
    hidden = hidden | only(crosses, Word(1u << corner));
  }
  return hidden;
}

Vec2 corner_of(Vec2 cell, int corner) {
  return cell + Vec2{static_cast<float>(corner & 1), static_cast<float>(corner >> 1)};
}

/// Whether a body is denser than water, by the box round it; so rather too few count.
bool sinks(const Body& body) { return body.mass > body.area; }

/// Closes the links of a cell that an edge crosses. Where bodies are in motion nearby, the edge's
/// is given, and each corner also notes the nearest along each axis.
void cross_links(const Edge& edge, Vec2 place, const Body* body, Cutter::Cell& cell) {
  const Vec2 along = edge.b - edge.a;
  std::array<float, 4> side{};
  std::array<bool, 4> left{};
  std::array<float, 4> apart{};
  const std::uint32_t owner = body != nullptr && in_motion(*body) ? edge.body : 0;
  const bool firm = owner == 0 || sinks(*body);
  const bool has_skin = body != nullptr && edge.thick && body->dynamic();
  for (int corner = 0; corner < 4; ++corner) {
    const Vec2 to = corner_of(place, corner) - edge.a;
    side[corner] = std::abs(cross(along, to));
    left[corner] = to.y * along.x > to.x * along.y;
    if (body == nullptr) continue;
    const Vec2 gap = to - nearest_on({}, along, to);
    apart[corner] = dot(gap, gap);
  }
  for (int link = 0; link < 4; ++link) {
    const auto [from, to] = kLinkEnds[link];
    const int axis = link / 2;
    const Vec2 start = corner_of(place, from);
    const bool spans = axis == 0 ? (edge.a.y > start.y) != (edge.b.y > start.y)
                                 : (edge.a.x > start.x) != (edge.b.x > start.x);
    const bool crosses = spans && left[from] != left[to];
    cell.blocked |= static_cast<std::uint32_t>(crosses) << link;
    if (body == nullptr) continue;
    const float share = 1 / (side[from] + side[to] + 1e-20f);
    cell.cut.crossers[link].add({crosses ? owner + 1 : 0, crosses && firm});
    if (has_skin && crosses) {
      cell.cut.skins[link][left[from] ? 1 : 0] = {edge.body, side[from] * share};
    }
    for (const int corner : {from, to}) {
      // An edge that crosses the link comes before any that does not.
      const float distance = crosses ? side[corner] * share - 1 : apart[corner];
      const bool nearer = distance < cell.nearest[corner][axis];
      cell.nearest[corner][axis] = nearer ? distance : cell.nearest[corner][axis];
      cell.cut.facing[corner][axis] = nearer ? owner : cell.cut.facing[corner][axis];
    }
  }
}

void measure(Cutter::Cell& cell) {
  // Whole numbers add up the same in any order. Two share a word.
  constexpr float kOne = 1024;
  const auto pack = [](Real low, Real high) HWY_ATTR {
    return to_word(low * kOne + 0.5f) | to_word(high * kOne + 0.5f) << 16;
  };
  std::array<Word, 4> sums{0u, 0u, 0u, 0u};
  for (int i = 0; i < kTile; i += kWidth) {
    const Real x = load(&kSamples[0][i]);
    const Real y = load(&kSamples[1][i]);
    const Word hidden = load(&cell.hidden[i]);
    const Four seen = without(hidden, corner_weights(x, y));
    sums[0] = sums[0] + pack(seen.a, seen.b);
    sums[1] = sums[1] + pack(seen.c, seen.d);
    // A point is shared between the two parallel links, of those whose ends it sees.
    const Word shut = hidden | cell.blocked << 4;
    const auto share = [&](std::uint32_t first, std::uint32_t second, Real place) HWY_ATTR {
      const Test low = clear(shut, first);
      const Test high = clear(shut, second);
      return pack(only(low, 1.0f - only(high, place)), only(high, pick(low, place, Real(1.0f))));
    };
    sums[2] = sums[2] + share(0x13, 0x2c, y);
    sums[3] = sums[3] + share(0x45, 0x8a, x);
  }
  for (std::size_t pair = 0; pair < 4; ++pair) {
    const std::uint32_t packed = sum(sums[pair]);
    float* to = pair < 2 ? &cell.cut.volume[2 * pair] : &cell.cut.width[2 * pair - 4];
    to[0] = static_cast<float>(packed & 0xffff) / (kOne * kTile);
    to[1] = static_cast<float>(packed >> 16) / (kOne * kTile);
  }
}

class PatchCutter {
 public:
  PatchCutter(const Step& step, Patch& patch, Cutter& cutter)
      : step_(step),
        patch_(patch),
        cutter_(cutter),
        tile_(patch.tile != Patch::kNone ? step.swarm.tiles[patch.tile] : kNoTile) {}

  void run() {
    cutter_.cells.clear();
    cutter_.edges.clear();
    step_.solids.gather(patch_.key.bounds().grown(kSlop), patch_.key.origin(), Moment::Start,
                        cutter_.edges);
    const bool idlers = tile_.has_buried || overlap(tile_.substances, step_.materials.fixed);
    patch_.shaded = idlers || !cutter_.edges.empty();
    if (!patch_.shaded) return;
    cutter_.hidden.resize(tile_.count());
    std::fill_n(cutter_.hidden.data(), tile_.count(), 0u);
    moving_ = std::ranges::any_of(cutter_.edges, [this](const Edge& edge) {
      return in_motion(step_.solids.bodies[edge.body]);
    });
    for (const Edge& edge : cutter_.edges) cut_rows(edge);
    const Cutter::Cell* last = nullptr;
    for (Cutter::Cell& cell : cutter_.cells) {
      // A level or upright wall cuts all its cells alike.
      if (last != nullptr && last->blocked == cell.blocked && last->hidden == cell.hidden) {
        cell.cut.volume = last->cut.volume;
        cell.cut.width = last->cut.width;
      } else {
        measure(cell);
      }
      last = &cell;
      cutter_.cell_at[cell.index] = 0;
    }
    for (std::uint32_t i = 0; idlers && i < tile_.count(); ++i) {
      const Tag tag = step_.swarm.tags[tile_.begin + i];
      if (tag.buried() || step_.materials.fixed.has(tag.substance()))
        cutter_.hidden[i] = kAllHidden;
    }
    std::copy_n(cutter_.hidden.data(), tile_.count(), step_.hidden + tile_.begin);
  }

 private:
  static constexpr float kSlop = 1e-3f;
  static constexpr Tile kNoTile{};

  /// The cells that a stretch of one axis touches: the first, and one past the last.
  static std::array<int, 2> cells_between(float a, float b, int count) {
    const auto cell = [count](float x) {
      return static_cast<int>(std::clamp(x, 0.0f, static_cast<float>(count)));
    };
    return {cell(std::min(a, b) - kSlop), cell(std::max(a, b) + kSlop + 1)};
  }

  void cut_rows(const Edge& edge) {
    const Vec2 along = edge.b - edge.a;
    const bool level = std::abs(along.y) < kSlop;
    const float slope = level ? 0 : along.x / along.y;
    const auto [low, high] = std::minmax(edge.a.y, edge.b.y);
    const auto x_at = [&, low = low, high = high](float y) {
      return edge.a.x + (std::clamp(y, low, high) - edge.a.y) * slope;
    };
    const auto [first, end] = cells_between(low, high, kTile);
    for (int row = first; row < end; ++row) {
      const std::uint32_t node = patch_.nodes[row];
      if (node == 0) continue;
      const auto y = static_cast<float>(row);
      const int cells = step_.grid.lines.links[Lines::line_of(node)].cells;
      const auto [left, right] = level ? cells_between(edge.a.x, edge.b.x, cells)
                                       : cells_between(x_at(y - kSlop), x_at(y + 1 + kSlop), cells);
      if (left >= right) continue;
      const std::uint32_t open = overlap(edge.passes, tile_.substances) ? passing(edge, row) : 0;
      for (int column = left, start = left; column <= right; ++column) {
        if (column < right && ((open >> column) & 1) == 0) {
          cut_cell(edge, column, row);
        } else {
          shade(edge, row, std::exchange(start, column + 1), column);
        }
      }
    }
  }

  /// A bit for each cell of a row that holds something that goes through the edge. To the grid, it
  /// has a hole there; the sweep still stops everything else.
  [[nodiscard]] std::uint32_t passing(const Edge& edge, std::size_t row) const {
    std::uint32_t cells = 0;
    for (auto i = tile_.begin + tile_.rows[2 * row]; i < tile_.begin + tile_.rows[2 * row + 2];
         ++i) {
      if (!edge.passes.has(step_.swarm.tags[i].substance())) continue;
      cells |= 1u << static_cast<int>(step_.swarm.motes[i].x);
    }
    return cells;
  }

  void cut_cell(const Edge& edge, int column, int row) {
    const auto index = static_cast<std::uint32_t>(row * kTile + column);
    if (cutter_.cell_at[index] == 0) {
      Cutter::Cell& fresh = cutter_.cells.emplace_back();
      fresh.index = index;
      fresh.nearest.fill({1e9f, 1e9f});
      fresh.cut.node = patch_.nodes[row] + column;
      cutter_.cell_at[index] = static_cast<std::uint16_t>(cutter_.cells.size());
    }
    Cutter::Cell& cell = cutter_.cells[cutter_.cell_at[index] - 1];
    const Vec2 place{static_cast<float>(column), static_cast<float>(row)};
    for (int i = 0; i < kTile; i += kWidth) {
      const Word hidden = hidden_corners(edge, load(&kSamples[0][i]) + place.x,
                                         load(&kSamples[1][i]) + place.y, place.x, place.y);
      store(load(&cell.hidden[i]) | hidden, &cell.hidden[i]);
    }

    cross_links(edge, place, moving_ ? &step_.solids.bodies[edge.body] : nullptr, cell);
  }

  /// Hides corners from the motes in some cells of a row.
  void shade(const Edge& edge, std::size_t row, int left, int right) {
    const int end = tile_.rows[2 * row + 2];
    for (int i = tile_.rows[2 * row]; i < end; i += kWidth) {
      const Motes motes = load(&step_.swarm.motes[tile_.begin + i]);
      const Test within = both(first_lanes(end - i), unless(motes.x < static_cast<float>(left),
                                                            motes.x < static_cast<float>(right)));
      if (!any(within)) continue;
      const Word hidden =
          hidden_corners(edge, motes.x, motes.y, floor(motes.x), static_cast<float>(row));
      store(load(&cutter_.hidden[i]) | only(within, hidden), &cutter_.hidden[i]);
    }
  }

  const Step& step_;
  Patch& patch_;
  Cutter& cutter_;
  const Tile& tile_;
  bool moving_ = false;
};

void cut(const Step& step, Patch& patch, Cutter& cutter) { PatchCutter(step, patch, cutter).run(); }

}  // namespace
}  // namespace virga::liquid::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace virga::liquid {

HWY_EXPORT(cut);

void cut_patch(const Step& step, Patch& patch, Cutter& cutter) {
  HWY_DYNAMIC_DISPATCH(cut)(step, patch, cutter);
}

void apply_cut(const Cut& cut, Grid& grid) {
  const std::array<std::uint32_t, 4> nodes = grid.lines.corners(cut.node);
  for (std::size_t corner = 0; corner < 4; ++corner) {
    grid[Grid::Volume][nodes[corner]] += cut.volume[corner] - 0.25f;
  }
  grid[Grid::OpenX][nodes[0]] += cut.width[0] - 0.5f;
  grid[Grid::OpenX][nodes[2]] += cut.width[1] - 0.5f;
  grid[Grid::OpenY][nodes[0]] += cut.width[2] - 0.5f;
  grid[Grid::OpenY][nodes[1]] += cut.width[3] - 0.5f;
}

void flood_crevices(const Cut& cut, float fall, Grid& grid) {
  // Nearly full, so that it draws in what does fit, but gently.
  constexpr float kLevel = 0.95f;
  float* levels = grid[Grid::Level];
  float* pressures = grid.kept(Grid::Pressure);
  for (const std::uint32_t node : grid.lines.corners(cut.node)) {
    if (levels[node] > kLevel) continue;
    const Link link = grid.lines.links[Lines::line_of(node)];
    const std::uint32_t lane = node % kTile;
    if (lane < link.inner_begin || lane >= link.inner_end) continue;
    const std::array others{node - 1, node + 1, link.down + lane, link.up + lane};
    const std::array widths{grid[Grid::OpenX][others[0]], grid[Grid::OpenX][node],
                            grid[Grid::OpenY][others[2]], grid[Grid::OpenY][node]};
    if (std::min(std::max(widths[0], widths[1]), std::max(widths[2], widths[3])) > kLeastOpen &&
        (widths[0] + widths[1]) + (widths[2] + widths[3]) > 1) {
      continue;
    }
    for (std::size_t way = 0; way < 4; ++way) {
      if (widths[way] <= kLeastOpen || pressures[others[way]] < 2 * fall) continue;
      if (levels[node] <= kSurface) pressures[node] = pressures[others[way]];
      levels[node] = kLevel;
    }
  }
}

}  // namespace virga::liquid
#endif
