#include "liquid/flow/cuts.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/targets.hpp"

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

HWY_INLINE Test left_of(const Edge& edge, Real x, Real y) {
  const Vec2 along = edge.b - edge.a;
  return (y - edge.a.y) * along.x > (x - edge.a.x) * along.y;
}

/// Whether both ends of an edge lie clear of some cells of a row. If it meets them, it then hides
/// all that is on its other side.
bool passes_through(const Edge& edge, float left, float right, float row) {
  constexpr float kClear = 0.01f;
  const auto clear = [&](Vec2 end) {
    return std::max(std::max(left - end.x, end.x - right), std::abs(end.y - row - 0.5f) - 0.5f) >
           kClear;
  };
  return clear(edge.a) && clear(edge.b);
}

/// The corners that an edge hides from each point, whose cell's lower left corner is given.
HWY_INLINE Word hidden_corners(const Edge& edge, bool through, Real x, Real y, Real column,
                               Real row) {
  const Test side = left_of(edge, x, y);
  const auto each_corner = [&](const auto& hides) HWY_ATTR {
    const Real right = column + 1.0f, top = row + 1.0f;
    return (only(hides(column, row), Word(1u)) | only(hides(right, row), Word(2u))) |
           (only(hides(column, top), Word(4u)) | only(hides(right, top), Word(8u)));
  };
  const Word beyond =
      each_corner([&](Real cx, Real cy) HWY_ATTR { return differ(side, left_of(edge, cx, cy)); });
  if (through) return beyond;
  return beyond & each_corner([&](Real cx, Real cy) HWY_ATTR {
           // Edges that share an end get the same answer for it, so no sight line slips between
           // them.
           const auto left_of_sight = [&](Vec2 end) HWY_ATTR {
             return (cx - x) * (end.y - y) > (cy - y) * (end.x - x);
           };
           return differ(left_of_sight(edge.a), left_of_sight(edge.b));
         });
}

Vec2 corner_of(Vec2 cell, int corner) {
  return cell + Vec2{static_cast<float>(corner & 1), static_cast<float>(corner >> 1)};
}

/// Whether a body is denser than water, by the box round it; so rather too few count.
bool sinks(const Body& body) { return body.mass > body.area; }

/// A bit for each link of a cell that an edge crosses.
std::uint32_t crossed_links(const Edge& edge, Vec2 place) {
  const Vec2 along = edge.b - edge.a;
  const auto left = [&](int corner) {
    const Vec2 to = corner_of(place, corner) - edge.a;
    return static_cast<std::uint32_t>(to.y * along.x > to.x * along.y);
  };
  const auto spans = [](float a, float b, float at) {
    return static_cast<std::uint32_t>((a > at) != (b > at));
  };
  return (spans(edge.a.y, edge.b.y, place.y) & (left(0) ^ left(1))) |
         (spans(edge.a.y, edge.b.y, place.y + 1) & (left(2) ^ left(3))) << 1 |
         (spans(edge.a.x, edge.b.x, place.x) & (left(0) ^ left(2))) << 2 |
         (spans(edge.a.x, edge.b.x, place.x + 1) & (left(1) ^ left(3))) << 3;
}

/// Where bodies are in motion nearby, notes whose edge crosses the links in `crossed`, and which is
/// nearest to each corner along each axis.
void note_body(const Edge& edge, Vec2 place, std::uint32_t crossed, const Body& body,
               Cutter::Cell& cell) {
  const Vec2 along = edge.b - edge.a;
  const float reach = 1 / (dot(along, along) + 1e-20f);
  const std::uint32_t owner = in_motion(body) ? edge.body : 0;
  std::array<float, 4> side{};
  std::array<std::array<float, 2>, 4> distances{};
  for (int corner = 0; corner < 4; ++corner) {
    const Vec2 to = corner_of(place, corner) - edge.a;
    const Vec2 gap = to - along * std::min(std::max(dot(to, along) * reach, 0.0f), 1.0f);
    side[corner] = to.y * along.x - to.x * along.y;
    distances[corner].fill(dot(gap, gap));
  }
  for (; crossed != 0; crossed &= crossed - 1) {
    const int link = std::countr_zero(crossed);
    const auto [from, to] = kLinkEnds[link];
    const float at = std::abs(side[from]) / (std::abs(side[from]) + std::abs(side[to]) + 1e-20f);
    cell.cut.crossers[link].add({owner + 1, owner == 0 || sinks(body)});
    if (edge.thick && body.dynamic())
      cell.cut.skins[link][side[from] > 0 ? 1 : 0] = {edge.body, at};
    // An edge that crosses the link comes before any that does not.
    distances[from][link / 2] = at - 1;
    distances[to][link / 2] = -at;
  }
  for (int corner = 0; corner < 4; ++corner) {
    for (int axis = 0; axis < 2; ++axis) {
      float& nearest = cell.nearest[corner][axis];
      std::uint32_t& facing = cell.cut.facing[corner][axis];
      facing ^= (facing ^ owner) & -static_cast<std::uint32_t>(distances[corner][axis] < nearest);
      nearest = std::min(nearest, distances[corner][axis]);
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

HWY_INLINE bool alike(const Cutter::Cell& a, const Cutter::Cell& b) {
  Word differences = 0u;
  for (int i = 0; i < kTile; i += kWidth)
    differences = differences | (load(&a.hidden[i]) ^ load(&b.hidden[i]));
  return !any(hn::Not(same(differences, 0u)));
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
      if (last != nullptr && last->blocked == cell.blocked && alike(*last, cell)) {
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
  static constexpr int kNoFile = -1;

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
    const float low = std::min(edge.a.y, edge.b.y), high = std::max(edge.a.y, edge.b.y);
    const auto x_at = [&](float y) {
      return edge.a.x + (std::clamp(y, low, high) - edge.a.y) * slope;
    };
    file_ = kNoFile;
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
          shade(edge, row, static_cast<float>(std::exchange(start, column + 1)),
                static_cast<float>(column));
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

  void cut_cell(const Edge edge, int column, int row) {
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
    const bool through = passes_through(edge, place.x, place.x + 1, place.y);
    // A level or upright edge cuts alike all the cells of a row or column that it passes through.
    const int file = !through               ? kNoFile
                     : edge.a.y == edge.b.y ? row
                     : edge.a.x == edge.b.x ? column
                                            : kNoFile;
    if (file == kNoFile || file != file_) {
      for (int i = 0; i < kTile; i += kWidth) {
        store(hidden_corners(edge, through, load(&kSamples[0][i]) + place.x,
                             load(&kSamples[1][i]) + place.y, place.x, place.y),
              hidden_ + i);
      }
      crossed_ = crossed_links(edge, place);
      file_ = file;
    }
    for (int i = 0; i < kTile; i += kWidth)
      store(load(&cell.hidden[i]) | load(hidden_ + i), &cell.hidden[i]);
    cell.blocked |= crossed_;
    if (moving_) note_body(edge, place, crossed_, step_.solids.bodies[edge.body], cell);
  }

  /// Hides corners from the motes in some cells of a row.
  HWY_NOINLINE void shade(const Edge edge, std::size_t row, float left, float right) {
    const auto y = static_cast<float>(row);
    const bool through = passes_through(edge, left, right, y);
    std::uint32_t* const hidden = cutter_.hidden.data();
    for (const std::size_t half : {2 * row, 2 * row + 1}) {
      const Mote* const motes = &step_.swarm.motes[tile_.begin];
      const int end = tile_.rows[half + 1];
      int i = tile_.rows[half];
      // A search with no branches but its own, to within a vector of the first.
      for (int stride = end - i; stride > kWidth && left > 0; stride -= stride / 2) {
        i += motes[i + stride / 2].x < left ? stride / 2 : 0;
      }
      for (; i < end && motes[i].x < right; i += kWidth) {
        const Motes some = load(motes + i);
        const Test within = both(first_lanes(end - i), unless(some.x < left, some.x < right));
        const Word corners = hidden_corners(edge, through, some.x, some.y, floor(some.x), y);
        store(load(hidden + i) | only(within, corners), hidden + i);
      }
    }
  }

  const Step& step_;
  Patch& patch_;
  Cutter& cutter_;
  const Tile& tile_;
  bool moving_ = false;
  /// What the edge did to the last cell, and the row or column in which it does the same to all.
  std::uint32_t hidden_[kTile] = {}, crossed_ = 0;
  int file_ = kNoFile;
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

void apply_cuts(const Harvest<Cut>& cuts, Grid& grid) {
  float* volumes = grid[Grid::Volume];
  float* open_x = grid[Grid::OpenX];
  float* open_y = grid[Grid::OpenY];
  cuts.each([&](const Cut& cut) {
    const std::array<std::uint32_t, 4> nodes = grid.lines.corners(cut.node);
    for (std::size_t corner = 0; corner < 4; ++corner)
      volumes[nodes[corner]] += cut.volume[corner] - 0.25f;
    open_x[nodes[0]] += cut.width[0] - 0.5f;
    open_x[nodes[2]] += cut.width[1] - 0.5f;
    open_y[nodes[0]] += cut.width[2] - 0.5f;
    open_y[nodes[1]] += cut.width[3] - 0.5f;
  });
}

void flood_crevices(const Harvest<Cut>& cuts, float fall, Grid& grid) {
  // Nearly full, so that it draws in what does fit, but gently.
  constexpr float kLevel = 0.95f;
  float* levels = grid[Grid::Level];
  float* pressures = grid.kept(Grid::Pressure);
  const float* open_x = grid[Grid::OpenX];
  const float* open_y = grid[Grid::OpenY];
  const Link* links = grid.lines.links.data();
  const auto flood = [=](std::uint32_t node) {
    const Link& link = links[Lines::line_of(node)];
    const std::uint32_t lane = node % kTile;
    const std::array widths{open_x[node - 1], open_x[node], open_y[link.down + lane], open_y[node]};
    const float across = widths[0] + widths[1], upward = widths[2] + widths[3];
    // Few nodes are in a crevice, so this is the test that a processor foresees.
    if (across + upward > 1 && across > 2 * kLeastOpen && upward > 2 * kLeastOpen) return;
    if (levels[node] > kLevel || lane < link.inner_begin || lane >= link.inner_end) return;
    if (std::min(std::max(widths[0], widths[1]), std::max(widths[2], widths[3])) > kLeastOpen &&
        across + upward > 1)
      return;
    const std::array others{node - 1, node + 1, link.down + lane, link.up + lane};
    for (std::size_t way = 0; way < 4; ++way) {
      if (widths[way] <= kLeastOpen || pressures[others[way]] < 2 * fall) continue;
      if (levels[node] <= kSurface) pressures[node] = pressures[others[way]];
      levels[node] = kLevel;
    }
  };
  cuts.each([&](const Cut& cut) {
    for (const std::uint32_t node : grid.lines.corners(cut.node)) flood(node);
  });
}

}  // namespace virga::liquid
#endif
