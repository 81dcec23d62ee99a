#include "liquid/skin/marcher.hpp"

namespace virga::liquid::skin {

void Marcher::begin(double cell, Point shifted) {
  shifted_ = shifted;
  cell_ = cell;
  pieces_.clear();
  triangles_.clear();
}

Vec2 Marcher::place(const Band& band, double x, double y) const {
  const Point fine{static_cast<double>(band.left) + x, static_cast<double>(band.bottom) + y};
  return narrow(((fine - Point{0.5, 0.5}) * 0.5 + Window::kPhase) * cell_ - shifted_);
}

void Marcher::march(const Band& band) {
  for (int y = 0; y < band.rows; ++y) {
    for (int x = 0; x < band.columns; ++x) {
      const int begin = x;
      while (band.full(x, y)) ++x;
      if (x > begin) fill_run(band, begin, x, y);
      cut_cell(band, x, y);
    }
  }
}

// One strip of triangles, with a corner at each node that the rows above and below have one at.
void Marcher::fill_run(const Band& band, int begin, int end, int y) {
  std::array last{place(band, begin, y), place(band, begin, y + 1)};
  for (int x = begin + 1; x <= end; ++x) {
    for (const int side : {0, 1}) {
      const int beyond = side == 0 ? y - 1 : y + 1;
      if (x < end && band.full(x - 1, beyond) && band.full(x, beyond)) continue;
      const Vec2 next = place(band, x, y + side);
      triangles_.insert(triangles_.end(), {last[0], next, last[1]});
      last[side] = next;
    }
  }
}

void Marcher::cut_cell(const Band& band, int x, int y) {
  constexpr std::array kX{0, 1, 1, 0}, kY{0, 0, 1, 1};
  const std::array values{band.at(x, y), band.at(x + 1, y), band.at(x + 1, y + 1),
                          band.at(x, y + 1)};
  if (std::ranges::max(values) <= 0) return;
  const auto inside = [&](int corner) { return values[corner % 4] > 0; };
  // Side i runs from corner i to the next. Both its cells work it out from its lower end.
  const auto crossing = [&](int side) {
    side %= 4;
    const int low = side < 2 ? side : (side + 1) % 4, high = side < 2 ? side + 1 : side;
    const double share = std::clamp(values[low] / (values[low] - values[high]), 0.01f, 0.99f);
    const int axis = side % 2, u = x + kX[low], v = y + kY[low];
    return Piece{{axis, band.bottom + v, band.left + u},
                 {},
                 place(band, u + (axis == 0 ? share : 0), v + (axis == 1 ? share : 0)),
                 inside(low),
                 0};
  };
  const bool saddle = inside(0) == inside(2) && inside(1) == inside(3);
  const bool apart = saddle && values[0] + values[1] + values[2] + values[3] <= 0;
  std::array<Vec2, 6> polygon;
  std::size_t count = 0;
  const auto fan = [&] {
    for (std::size_t i = 2; i < count; ++i)
      triangles_.insert(triangles_.end(), {polygon[0], polygon[i - 1], polygon[i]});
    count = 0;
  };
  for (int corner = 0; corner < 4; ++corner) {
    if (!inside(corner)) continue;
    polygon[count++] = place(band, x + kX[corner], y + kY[corner]);
    if (inside(corner + 1)) continue;
    int back = apart ? corner + 3 : corner + 1;
    while (!inside(back + 1)) ++back;
    Piece& piece = pieces_.emplace_back(crossing(corner));
    const Piece entry = crossing(back);
    piece.to = entry.from;
    polygon[count++] = piece.start;
    polygon[count++] = entry.start;
    if (apart) fan();
  }
  fan();
}

Silhouette Marcher::finish() {
  std::ranges::sort(pieces_, {}, &Piece::from);
  points_.clear();
  rings_.clear();
  std::uint32_t islands = 0;
  // A ring is first met at the left of its lowest row. If that leaves the liquid, it is a hole in
  // what the crossing before it entered.
  for (std::size_t first = 0; first < pieces_.size(); ++first) {
    if (pieces_[first].island != 0) continue;
    const std::uint32_t island = pieces_[first].leaves ? pieces_[first - 1].island : ++islands;
    const std::size_t begin = points_.size();
    for (Piece* piece = &pieces_[first]; piece->island == 0;) {
      piece->island = island;
      points_.push_back(piece->start);
      piece = &*std::ranges::lower_bound(pieces_, piece->to, {}, &Piece::from);
    }
    rings_.push_back({island, begin, points_.size()});
  }
  std::ranges::sort(rings_);
  islands_.clear();
  holes_.clear();
  holes_.reserve(rings_.size());
  for (const auto& [island, begin, end] : rings_) {
    const std::span<const Vec2> ring(points_.data() + begin, end - begin);
    if (island > islands_.size()) {
      islands_.push_back({ring});
      continue;
    }
    holes_.push_back(ring);
    islands_.back().holes = std::span(holes_).last(islands_.back().holes.size() + 1);
  }
  return {islands_, triangles_};
}

}  // namespace virga::liquid::skin
