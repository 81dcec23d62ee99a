// Polygons and chains: edges in the xy plane, endless along z. The edges are halved again and again
// by their bounds, so a particle pays only for those that it comes near.
#include <vector>

#include "particles/solid.hpp"

namespace virga::particles {
namespace {

constexpr std::size_t kEdgesInALeaf = 3;

class Outline final : public Solid {
 public:
  /// A closed one has its first point again at the end.
  Outline(std::vector<Vec> points, bool filled) : points_(std::move(points)) {
    pieces = points_.size() - 1;
    convex = false;
    has_inside = filled;
    Expr area = 0;
    for (std::size_t i = 0; i < pieces; ++i) area = area + cross(points_[i], points_[i + 1])[2];
    bounds = bounds_round(points_[0], points_[0]);
    for (const Vec& point : points_) {
      extent = max(extent, span_of(point));
      for (std::size_t i = 0; i < 2; ++i) bounds[i] = bounds[i].hull(point[i].range());
    }
    bounds[2] = kUnending;
    winding_ = filled ? sign_of(area) : 1;
  }

  [[nodiscard]] Expr near(const Sweep& sweep) const override { return nears(sweep, 0, pieces); }

  [[nodiscard]] Hit cast(const Sweep& sweep) const override { return cast(sweep, 0, pieces, {}); }

  [[nodiscard]] Gap gap(const Vec& point, Expr margin) const override {
    constexpr double kFar = 1e30;
    const Vec at = in_plane(point);
    Expr least = kFar;
    Expr crossings = 0;
    Vec away(0, 0, 0);
    Vec normal(0, 0, 0);
    for (std::size_t i = 0; i < pieces; ++i) {
      const Edge e = edge(i);
      const Vec from = at - e.from;
      const Vec offset = from - e.along * clamp(dot(from, e.along), 0, e.length);
      const Expr nearer = dot(offset, offset) < least;
      least = min(dot(offset, offset), least);
      away = choose(nearer, offset, away);
      normal = choose(nearer, e.normal, normal);
      const Expr rises = (at[1] < points_[i + 1][1]) - (at[1] < e.from[1]);
      crossings = crossings + (Expr(0) < rises * cross(e.along, from)[2]);
    }
    const Expr distance = sqrt(least);
    const Expr side = select(fract(crossings * 0.5), -1, 1);
    // On the outline itself, `away` is all rounding.
    normal = choose(extent * 1e-4 < distance, away * (side / positive(distance)), normal);
    const Expr close = nears({at, at, 0, margin, margin}, 0, pieces);
    return {seldom(close, distance * side, kFar), seldom(close, normal, {0, 0, 0})};
  }

 private:
  struct Edge {
    Vec from, along, normal;
    Expr length;
  };

  [[nodiscard]] Edge edge(std::size_t i) const {
    const Vec way = points_[i + 1] - points_[i];
    const Vec along = normalize(way);
    return {points_[i], along, Vec(along[1], -along[0], 0) * winding_, length(way)};
  }

  [[nodiscard]] Expr nears(const Sweep& sweep, std::size_t first, std::size_t end) const {
    Vec low = points_[end];
    Vec high = low;
    for (std::size_t i = first; i < end; ++i) {
      low = each(expr::min, low, points_[i]);
      high = each(expr::max, high, points_[i]);
    }
    return sweep.nears(low, high, 2);
  }

  [[nodiscard]] Hit cast(const Sweep& sweep, std::size_t first, std::size_t end, Hit hit) const {
    if (end - first > kEdgesInALeaf) {
      const std::size_t middle = (first + end) / 2;
      hit = hit.or_earlier(cast(sweep, first, middle, {}), nears(sweep, first, middle));
      return hit.or_earlier(cast(sweep, middle, end, {}), nears(sweep, middle, end));
    }
    for (std::size_t i = first; i < end; ++i) hit = hit.or_earlier(cast_side(sweep, edge(i)));
    // Only a particle with a radius can meet a corner and neither of its sides.
    if (!sweep.round) return hit;
    for (std::size_t i = first; i < (end == pieces ? end + 1 : end); ++i) {
      hit = hit.or_earlier(cast_corner(sweep, points_[i]));
    }
    return hit;
  }

  [[nodiscard]] Hit cast_side(const Sweep& sweep, const Edge& e) const {
    const Vec from = sweep.from - e.from;
    const Vec way = sweep.to - sweep.from;
    const Expr side = has_inside ? 1 : sign_of(dot(from, e.normal));
    const Expr height = dot(from, e.normal) * side;
    const Expr fall = -dot(way, e.normal) * side;
    const Expr above = height - sweep.reach;
    const Expr at = max(above, 0) / positive(fall) * Hit::kShort;
    // It hits if it is beside the edge at any moment from coming within reach to crossing it.
    const Expr start = dot(from, e.along) - e.length * 0.5;
    const Expr first = dot(way, e.along) * at + start;
    const Expr last = dot(way, e.along) * saturate(height / positive(fall)) + start;
    const Expr beside =
        max(min(first, last), -max(first, last)) <= e.length * 0.5 + sweep.skin * 0.5;
    Expr hits = both(max(above, 0) < fall, beside);
    if (has_inside) hits = both(hits, -sweep.skin < height);
    return {select(hits, at, Hit::kMiss), e.normal * side,
            (sweep.rest - sweep.reach) - min(above, 0)};
  }

  static Hit cast_corner(const Sweep& sweep, const Vec& corner) {
    const Vec way = in_plane(sweep.to - sweep.from);
    const Expr at = sweep.enters({corner[0], corner[1], sweep.from[2]}, sweep.reach, way);
    const Vec offset = way * at + in_plane(sweep.from - corner);
    return {at, normalize(offset), sweep.rest - length(offset)};
  }

  std::vector<Vec> points_;
  Expr winding_;  ///< 1 if counter-clockwise.
};

std::vector<Vec> ends_of_line(effect::Reader& reader, const effect::Section& line) {
  const auto read = [&](std::string_view key) { return read_following(reader, line[key]); };
  const effect::Field end = line["from"] ? line["from"] : line["to"];
  if (!end) return {read("center") - read("size") * 0.5, read("center") + read("size") * 0.5};
  if (!line["from"] || !line["to"] || line["center"] || line["size"]) {
    reader.fail(end, "takes both 'from' and 'to', and then no 'center' or 'size'");
  }
  return {read("from"), read("to")};
}

}  // namespace

std::unique_ptr<Solid> read_outline(effect::Reader& reader, const effect::Section& shape) {
  const bool is_line = shape.type() == "line";
  const bool filled = shape.type() == "polygon";
  std::vector<Vec> points =
      is_line ? ends_of_line(reader, shape) : reader.points(Following(shape["points"]).field);
  if (points.size() < (filled ? 3 : 2)) {
    reader.fail(shape["points"], filled ? "needs at least 3 points" : "needs at least 2 points");
    points.resize(3, Vec(0, 0, 0));
  }
  for (Vec& point : points) point = in_plane(point);
  if (filled || (!is_line && shape["loop"].value().flag())) points.push_back(points.front());
  return std::make_unique<Outline>(std::move(points), filled);
}

}  // namespace virga::particles
