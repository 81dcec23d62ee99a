#include "liquid/solids/outline.hpp"

#include <set>
#include <tuple>

#include "liquid/buffer.hpp"

namespace virga::liquid {
namespace {

bool before(Point a, Point b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); }

Segment rightwards(const Segment& side) {
  return before(side.a, side.b) ? side : Segment{side.b, side.a};
}

/// Above 0 if `later` starts above `first`, or on it and rises from it.
double height_over(const Segment& first, const Segment& later) {
  const double start = first.side(later.a);
  return start != 0 ? start : first.side(later.b);
}

bool clash(std::span<const Segment> sides, std::size_t i, std::size_t j) {
  const bool neighbours = (i + 1) % sides.size() == j || (j + 1) % sides.size() == i;
  if (!neighbours) return sides[i].touches(sides[j]);
  const Point one = sides[i].b - sides[i].a, other = sides[j].b - sides[j].a;
  return cross(one, other) == 0 && dot(one, other) < 0;
}

}  // namespace

Outline::Outline(Array<Segment> edges) : edges_(std::move(edges)) {
  tree_.resize(edges_.size());
  for (std::size_t i = 0; i < edges_.size(); ++i) tree_[i] = edges_[i].bounds();
  tree_.refit(0, edges_.size());
}

std::size_t Outline::bytes() const { return bytes_of(edges_) + tree_.bytes(); }

bool Outline::near(Point p, double distance) const {
  return any(Bounds::around(p, distance),
             [&](const Segment& edge) { return edge.near(p, distance); });
}

double Outline::distance(Point p, double limit) const {
  Bounds within = Bounds::around(p, limit);  // It shrinks as the search goes on.
  std::ignore = any(within, [&](const Segment& edge) {
    limit = std::min(limit, length(p - edge.nearest(p)));
    within = Bounds::around(p, limit);
    return false;
  });
  return limit;
}

bool Outline::encloses(Point p) const {
  const Bounds& all = bounds();
  if (!all.holds(p)) return false;
  // A ray across the shorter side meets fewer edges: one, in a long stretch of hills.
  const bool upwards = all.max.y - all.min.y < all.max.x - all.min.x;
  const auto turned = [upwards](Point q) { return upwards ? Point{q.y, q.x} : q; };
  const Point from = turned(p);
  bool inside = false;
  std::ignore = any({p, turned({Bounds::kFar, from.y})}, [&](const Segment& edge) {
    const auto x = Segment{turned(edge.a), turned(edge.b)}.x_at(from.y);
    if (x && *x > from.x) inside = !inside;
    return false;
  });
  return inside;
}

void link(std::span<const Point> points, bool loop, Array<Segment>& edges) {
  for (std::size_t i = 1; i < points.size(); ++i) edges.push_back({points[i - 1], points[i]});
  if (loop) edges.push_back({points.back(), points.front()});
}

// The sweep of Shamos and Hoey (1976): the leftmost crossing is between two sides that were next to
// each other on a vertical line just before it.
bool sides_cross(std::span<const Segment> sides) {
  Array<std::tuple<double, double, bool, std::uint32_t>> events;
  events.reserve(2 * sides.size());
  for (std::uint32_t i = 0; i < sides.size(); ++i) {
    const Segment side = rightwards(sides[i]);
    events.emplace_back(side.a.x, side.a.y, false, i);
    events.emplace_back(side.b.x, side.b.y, true, i);
  }
  std::ranges::sort(events);

  const auto below = [sides](std::uint32_t i, std::uint32_t j) {
    const Segment one = rightwards(sides[i]), other = rightwards(sides[j]);
    return before(other.a, one.a) ? height_over(other, one) < 0 : height_over(one, other) > 0;
  };
  std::multiset<std::uint32_t, decltype(below)> line(below);
  Array<decltype(line)::iterator> places(sides.size());
  const auto clashes_below = [&](auto place) {
    return place != line.begin() && place != line.end() && clash(sides, *std::prev(place), *place);
  };
  for (std::size_t e = 0; e < events.size(); ++e) {
    const auto [x, y, ends, i] = events[e];
    // Two sides meet at a corner, so a third there is a touch.
    if (e >= 2 && std::get<0>(events[e - 2]) == x && std::get<1>(events[e - 2]) == y) return true;
    if (ends) {
      if (clashes_below(line.erase(places[i]))) return true;
    } else {
      places[i] = line.insert(i);
      if (clashes_below(places[i]) || clashes_below(std::next(places[i]))) return true;
    }
  }
  return false;
}

}  // namespace virga::liquid
