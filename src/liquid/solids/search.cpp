// Finds the edges and the solids at a place.
#include "liquid/solids.hpp"
#include "liquid/solids/frames.hpp"

namespace virga::liquid {
namespace {

/// How far beyond the bounds an edge is cut, in cells.
constexpr double kOverhang = 32;
/// How near an edge a particle may be made, in cells.
constexpr double kAdmission = 0.1;

bool meets(const Segment& edge, const Bounds& box) {
  const Point way = edge.b - edge.a, half = (box.max - box.min) * 0.5;
  const double spread = std::abs(way.x) * half.y + std::abs(way.y) * half.x;
  return std::abs(edge.side(box.min + half)) <= spread && edge.bounds().meets(box);
}

/// Slides `end`, which is outside, towards `other` until it is within `box`, which the edge meets.
Point drawn_in(Point end, Point other, const Bounds& box) {
  const auto excess = [](double at, double to, double low, double high) {
    const double inside = std::clamp(at, low, high);
    return inside == at ? 0 : (inside - at) / (to - at);
  };
  const double part = std::max(excess(end.x, other.x, box.min.x, box.max.x),
                               excess(end.y, other.y, box.min.y, box.max.y));
  return end + (other - end) * part;
}

/// All of a body's frame that passes through `bounds` in this step.
Bounds swept_through(const Body& body, const Bounds& bounds) {
  Bounds local = to_local(body.frame, bounds);
  local.include(to_local(body.next, bounds));
  return local.grown(bow(body, farthest(local, body.center)));
}

void gather_from(const Solid& solid, std::uint32_t index, const Body& body, const Bounds& bounds,
                 Point origin, Moment moment, Array<Edge>& edges) {
  const bool swept = moment == Moment::End && body.next != body.frame;
  const Frame& frame = swept ? body.next : body.frame;
  const Bounds local = swept ? swept_through(body, bounds) : to_local(frame, bounds);
  const Bounds kept = local.grown(kOverhang);
  solid.each(local, [&](const Segment& edge) {
    if (!meets(edge, local)) return;
    const Segment cut{frame.to_world(kept.holds(edge.a) ? edge.a : drawn_in(edge.a, edge.b, kept)),
                      frame.to_world(kept.holds(edge.b) ? edge.b : drawn_in(edge.b, edge.a, kept))};
    if (!swept && !meets(cut, bounds)) return;
    const Vec2 a = narrow(cut.a - origin), b = narrow(cut.b - origin);
    if (a.x == b.x && a.y == b.y) return;
    edges.push_back({a, b, solid.body(), index, solid.def.passes, solid.thick, solid.def.report});
  });
}

}  // namespace

void Solids::gather(const Bounds& bounds, Point origin, Moment moment, Array<Edge>& edges) const {
  // The solids are listed in `edges` itself, to be sorted without memory of their own.
  const std::size_t first = edges.size();
  static_cast<void>(any_solid(bounds, [&](std::uint32_t index) {
    edges.push_back({.solid = index});
    return false;
  }));
  const std::size_t last = edges.size();
  if (first == last) return;
  const auto at = [&](std::size_t i) { return edges.begin() + static_cast<std::ptrdiff_t>(i); };
  std::ranges::sort(at(first), at(last), {}, &Edge::solid);
  for (std::size_t i = first; i < last; ++i) {
    const std::uint32_t index = edges[i].solid;
    gather_from(solid(index), index, bodies[solid(index).body()], bounds, origin, moment, edges);
  }
  edges.erase(at(first), at(last));
}

bool Solids::covers(Point point, SubstanceId substance) const {
  return any_solid({point, point}, [&](std::uint32_t index) {
    const Solid& it = solid(index);
    return it.stops(substance) && it.encloses(frame_of(it).to_local(point));
  });
}

bool Solids::admits(Point point, SubstanceId substance) const {
  return !any_solid(Bounds::around(point, kAdmission), [&](std::uint32_t index) {
    const Solid& it = solid(index);
    if (!it.stops(substance)) return false;
    const Point local = frame_of(it).to_local(point);
    return it.encloses(local) ||
           it.any(Bounds::around(local, kAdmission),
                  [&](const Segment& edge) { return edge.near(local, kAdmission); });
  });
}

bool Solids::blocked(Point from, Point to, SubstanceId substance) const {
  return any_solid(Segment{from, to}.bounds(), [&](std::uint32_t index) {
    const Solid& it = solid(index);
    const Frame& frame = frame_of(it);
    return it.stops(substance) && it.crossed_by({frame.to_local(from), frame.to_local(to)});
  });
}

}  // namespace virga::liquid
