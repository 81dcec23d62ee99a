#include "liquid/solids/region.hpp"

#include <array>
#include <tuple>

#include "base/text.hpp"

namespace virga::liquid {
namespace {

constexpr double kPi = std::numbers::pi;
// The fewest and the most edges in a whole circle.
constexpr double kMinArcEdges = 12, kMaxArcEdges = 16384;

bool finite(Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }
bool positive(float size) { return size > 0 && std::isfinite(size); }

Error not_finite(const char* what) { return {join(what, " must be finite, and not NaN")}; }
Error no_area(const char* what, float size) {
  return {join(what, " must be finite and above 0, or it has no area, but is ", size)};
}

/// In cells, without those that repeat the one before.
Result<Array<Point>> distinct(std::span<const Vec2> given, bool loop, const char* name,
                              const Scale& scale, Point origin) {
  if (given.size() > kMaxShapePoints) {
    return Error{join("a ", name, " has too many 'points': ", given.size(), ", and the limit is ",
                      kMaxShapePoints)};
  }
  Array<Point> points;
  points.reserve(given.size());
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (!finite(given[i])) return not_finite(join("a ", name, "'s 'points[", i, "]'").c_str());
    const Point p = scale.offset(given[i]) + origin;
    if (points.empty() || p != points.back()) points.push_back(p);
  }
  if (loop && points.size() > 1 && points.front() == points.back()) points.pop_back();
  return points;
}

/// Above 0 if they wind from +x towards +y.
double signed_area(std::span<const Point> points) {
  double twice = 0;
  for (std::size_t i = 2; i < points.size(); ++i) {
    twice += cross(points[i - 1] - points[0], points[i] - points[0]);
  }
  return twice / 2;
}

bool collinear(std::span<const Point> points) {
  return points.size() < 3 || std::ranges::all_of(points, [&](Point p) {
           return Segment{points[0], points[1]}.side(p) == 0;
         });
}

double length_of(std::span<const Segment> edges) {
  double sum = 0;
  for (const Segment& edge : edges) sum += length(edge.b - edge.a);
  return sum;
}

/// Corners that rounding has bent slightly inwards pass.
bool convex(std::span<const Segment> sides) {
  Point last = unit(sides.back().b - sides.back().a);
  double inwards = 0;
  for (const Segment& side : sides) {
    const Point way = unit(side.b - side.a);
    const double bend = cross(last, way);
    if (bend < 0) inwards += dot(last, way) > 0 ? -bend : 1;
    last = way;
  }
  return inwards < 1e-2;
}

/// The way of the longest side, unless one that is level or upright comes close.
Point grain_of(std::span<const Segment> sides) {
  Point grain{1, 0};
  double best = 0;
  for (const Segment& side : sides) {
    const Point way = side.b - side.a;
    const bool square = way.x == 0 || way.y == 0;
    const double weight = length(way) * (square ? 4 : 1);
    if (weight <= best) continue;
    best = weight;
    grain = square ? Point{1, 0} : unit(way);
  }
  return grain;
}

/// Appends corners for the arc that starts towards `from` and turns by `degrees`. They stand in the
/// middle of equal parts of it, and just so far out as keeps its area.
void add_arc(Point center, double radius, Point from, double degrees, double tolerance,
             Array<Point>& points) {
  const double in_circle =
      std::clamp(kPi * std::sqrt(radius / (3 * tolerance)), kMinArcEdges, kMaxArcEdges);
  const int parts = std::max(1, static_cast<int>(std::ceil(in_circle * degrees / 360)));
  const double part = degrees / parts;
  const double out = part > 1e-3 ? std::sqrt(part * kRadiansPerDegree / sine(part)) : 1;
  for (int i = 0; i < parts; ++i) {
    points.push_back(center + rotate(turn_of((i + 0.5) * part), from) * (radius * out));
  }
}

/// Appends the outline of all that is within `radius` of a convex loop.
void add_grown(std::span<const Segment> sides, double radius, double tolerance,
               Array<Segment>& edges) {
  const auto outwards = [](const Segment& side) { return unit(left_of(side.a - side.b)); };
  Array<Point> points;
  Point last = outwards(sides.back());
  for (const Segment& side : sides) {
    const Point next = outwards(side);
    const double degrees = std::abs(degrees_of(unrotate(last, next)));
    // The sides stay exactly `radius` out.
    if (degrees > 1) {
      points.push_back(side.a + last * radius);
      add_arc(side.a, radius, last, degrees, tolerance, points);
    }
    points.push_back(side.a + next * radius);
    last = next;
  }
  link(points, true, edges);
}

/// Columns and rows that fill a size to half a spacing from its sides. The longer side makes up for
/// the rounding of the shorter, as far as a slight stretch allows.
Point lattice_of(Point size) {
  const double shorter = std::min(size.x, size.y) / kSpacing;
  const double longer = std::max(size.x, size.y) / kSpacing;
  const double few = std::max(1.0, std::round(shorter));
  const double many = std::max(1.0, std::round(longer * std::clamp(shorter / few, 0.95, 1.05)));
  return size.x < size.y ? Point{few, many} : Point{many, few};
}

}  // namespace

Result<Region> Region::checked(Region region, const char* name) {
  if (!within(region.bounds_.min, kWorldReach) || !within(region.bounds_.max, kWorldReach)) {
    return Error{
        join("a ", name, " must lie within the limit of ", kMaxReach, " spacings from the origin")};
  }
  return region;
}

Result<Region> Region::of(const Shape& shape, const Scale& scale, Point origin) {
  return std::visit([&](const auto& one) { return of(one, scale, origin); }, shape);
}

Result<Region> Region::of(const Circle& shape, const Scale& scale, Point origin) {
  if (!finite(shape.center)) return not_finite("a circle's 'center'");
  if (!positive(shape.radius)) return no_area("a circle's 'radius'", shape.radius);
  if (!(shape.inner_radius >= 0 && shape.inner_radius < shape.radius)) {
    return Error{join("a circle's 'inner_radius' must be from 0 to below its 'radius', but is ",
                      shape.inner_radius)};
  }
  Region region;
  region.kind_ = Kind::Circle;
  region.center_ = scale.offset(shape.center) + origin;
  const double outer = region.radius_ = shape.radius / scale.cell;
  const double inner = region.inner_radius_ = shape.inner_radius / scale.cell;
  region.bounds_ = Bounds::around(region.center_, outer);
  region.area_ = kPi * (outer - inner) * (outer + inner);
  region.perimeter_ = 2 * kPi * (outer + inner);
  return checked(std::move(region), "circle");
}

Result<Region> Region::of(const Rectangle& shape, const Scale& scale, Point origin) {
  if (!finite(shape.center)) return not_finite("a rectangle's 'center'");
  if (!std::isfinite(shape.angle)) return not_finite("a rectangle's 'angle'");
  for (const float side : {shape.size.x, shape.size.y}) {
    if (!positive(side)) return no_area("a rectangle's 'size'", side);
  }
  Region region;
  region.kind_ = Kind::Rectangle;
  region.center_ = scale.offset(shape.center) + origin;
  region.turn_ = turn_of(shape.angle);
  const Point half = region.half_ = scale.offset(shape.size) * 0.5;
  const double c = std::abs(region.turn_.x), s = std::abs(region.turn_.y);
  const Point reach{c * half.x + s * half.y, s * half.x + c * half.y};
  region.bounds_ = {region.center_ - reach, region.center_ + reach};
  region.area_ = 4 * half.x * half.y;
  region.perimeter_ = 4 * (half.x + half.y);
  return checked(std::move(region), "rectangle");
}

Result<Region> Region::of(const Capsule& shape, const Scale& scale, Point origin) {
  if (!finite(shape.a) || !finite(shape.b)) return not_finite("a capsule's 'a' and 'b'");
  if (!positive(shape.radius)) return no_area("a capsule's 'radius'", shape.radius);
  const Segment core{scale.offset(shape.a) + origin, scale.offset(shape.b) + origin};
  const double span = length(core.b - core.a);
  Region region;
  region.kind_ = span > 0 ? Kind::Capsule : Kind::Circle;
  region.center_ = (core.a + core.b) * 0.5;
  if (span > 0) region.turn_ = unit(core.b - core.a);
  region.half_ = {span / 2, 0};
  const double radius = region.radius_ = shape.radius / scale.cell;
  region.bounds_ = core.bounds().grown(radius);
  region.area_ = radius * (2 * span + kPi * radius);
  region.perimeter_ = 2 * (span + kPi * radius);
  return checked(std::move(region), "capsule");
}

Result<Region> Region::of(const Polygon& shape, const Scale& scale, Point origin) {
  if (shape.radius != 0 && !positive(shape.radius)) {
    return Error{join("a polygon's 'radius' must be finite and 0 or more, but is ", shape.radius)};
  }
  auto points = distinct(shape.points, true, "polygon", scale, origin);
  if (!points) return points.error();
  if (collinear(*points)) {
    return Error{"a polygon has no area: it needs three 'points' that are not in line"};
  }
  const double area = signed_area(*points);
  if (area < 0) std::ranges::reverse(*points);
  Array<Segment> sides;
  link(*points, true, sides);
  if (sides_cross(sides)) return Error{"a polygon's sides may not cross or touch each other"};
  if (shape.radius > 0 && !convex(sides)) return Error{"a polygon with a 'radius' must be convex"};

  Region region;
  region.kind_ = Kind::Polygon;
  region.center_ = points->front();
  region.turn_ = grain_of(sides);
  const double radius = region.radius_ = shape.radius / scale.cell;
  const double around = length_of(sides);
  region.area_ = std::abs(area) + radius * (around + kPi * radius);
  region.perimeter_ = around + 2 * kPi * radius;
  region.core_ = Outline(std::move(sides));
  region.bounds_ = region.core_.bounds().grown(radius);
  return checked(std::move(region), "polygon");
}

Result<Region> Region::of(const Chain& shape, const Scale& scale, Point origin) {
  const auto points = distinct(shape.points, shape.loop, "chain", scale, origin);
  if (!points) return points.error();
  if (points->size() < 2) return Error{"a chain has no length: it needs two different 'points'"};
  Array<Segment> edges;
  link(*points, shape.loop && points->size() > 2, edges);
  Region region;
  region.radius_ = kSpacing / 2;
  region.perimeter_ = length_of(edges);
  region.area_ = region.perimeter_ * kSpacing;
  region.core_ = Outline(std::move(edges));
  region.bounds_ = region.core_.bounds().grown(region.radius_);
  return checked(std::move(region), "chain");
}

bool Region::holds(Point p) const {
  if (kind_ == Kind::Chain) return core_.near(p, radius_);
  if (kind_ == Kind::Polygon) return core_.encloses(p) || (radius_ > 0 && core_.near(p, radius_));
  const Point local = unrotate(turn_, p - center_);
  const Point beyond{std::max(std::abs(local.x) - half_.x, 0.0),
                     std::max(std::abs(local.y) - half_.y, 0.0)};
  const double squared = dot(beyond, beyond);
  return squared <= radius_ * radius_ && squared >= inner_radius_ * inner_radius_;
}

double Region::distance(Point p, double limit) const {
  if (kind_ == Kind::Chain || kind_ == Kind::Polygon) {
    const bool inside = kind_ == Kind::Polygon && core_.encloses(p);
    return (inside ? -core_.distance(p, limit) : core_.distance(p, limit + radius_)) - radius_;
  }
  const Point local = unrotate(turn_, p - center_);
  const Point beyond{std::abs(local.x) - half_.x, std::abs(local.y) - half_.y};
  const double to_core = length({std::max(beyond.x, 0.0), std::max(beyond.y, 0.0)}) +
                         std::min(std::max(beyond.x, beyond.y), 0.0);
  return inner_radius_ > 0 ? std::max(to_core - radius_, inner_radius_ - to_core)
                           : to_core - radius_;
}

Array<Segment> Region::edges(double tolerance) const {
  const auto at = [this](double x, double y) {
    return center_ + rotate(turn_, {x * half_.x, y * half_.y});
  };
  Array<Segment> edges;
  if (kind_ == Kind::Circle) {
    for (const double radius : {radius_, inner_radius_}) {
      if (radius == 0) continue;
      Array<Point> points;
      // By quarters, so that it is symmetric and a ball has no side to lean to.
      for (const Point from : {Point{1, 0}, Point{0, 1}, Point{-1, 0}, Point{0, -1}}) {
        add_arc(center_, radius, from, 90, tolerance, points);
      }
      if (!edges.empty()) std::ranges::reverse(points);
      link(points, true, edges);
    }
  } else if (kind_ == Kind::Rectangle) {
    link(std::array{at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)}, true, edges);
  } else if (kind_ == Kind::Capsule) {
    Array<Point> points;
    for (const double end : {1.0, -1.0}) {
      const Point from = left_of(turn_) * -end;
      points.push_back(at(end, 0) + from * radius_);
      add_arc(at(end, 0), radius_, from, 180, tolerance, points);
      points.push_back(at(end, 0) - from * radius_);
    }
    link(points, true, edges);
  } else if (kind_ == Kind::Polygon && radius_ > 0) {
    add_grown(core_.edges(), radius_, tolerance, edges);
  } else {
    edges = core_.edges();
  }
  std::erase_if(edges, [](const Segment& edge) { return edge.a == edge.b; });
  return edges;
}

double Region::fill_cost() const { return std::max(area_ / kParticleArea, perimeter_ / kSpacing); }

void Region::each_point_along(const std::function<bool(Point)>& visit) const {
  const Array<Segment>& edges = core_.edges();
  if (edges.empty()) return;
  const double gaps = std::max(1.0, std::round(perimeter_ / kSpacing));
  const double pitch = perimeter_ / gaps;
  double made = 0, start = 0;
  for (const Segment& edge : edges) {
    const double span = length(edge.b - edge.a);
    for (; made < gaps && made * pitch < start + span; ++made) {
      if (!visit(edge.a + (edge.b - edge.a) * ((made * pitch - start) / span))) return;
    }
    start += span;
  }
  if (edges.back().b != edges.front().a) visit(edges.back().b);
}

void Region::each_point(const std::function<bool(Point)>& visit) const {
  if (kind_ == Kind::Chain) return each_point_along(visit);
  Array<Segment> sides = edges(0.002);
  if (sides.empty()) return;
  for (Segment& side : sides) {
    side = {unrotate(turn_, side.a - center_), unrotate(turn_, side.b - center_)};
  }
  const Outline upright(std::move(sides));
  const Point low = upright.bounds().min, size = upright.bounds().max - low;
  if (size.x <= 0 || size.y <= 0) return;
  const Point lattice = lattice_of(size), pitch{size.x / lattice.x, size.y / lattice.y};
  const auto column_from = [&](double x) { return std::ceil((x - low.x) / pitch.x - 0.5); };

  Array<double> crossings;
  for (double row = 0; row < lattice.y; ++row) {
    const double y = low.y + (row + 0.5) * pitch.y;
    crossings.clear();
    std::ignore = upright.any({{-Bounds::kFar, y}, {Bounds::kFar, y}}, [&](const Segment& side) {
      if (const auto x = side.x_at(y)) crossings.push_back(*x);
      return false;
    });
    std::ranges::sort(crossings);
    for (std::size_t i = 1; i < crossings.size(); i += 2) {
      const double end = column_from(crossings[i]);
      for (double column = column_from(crossings[i - 1]); column < end; ++column) {
        const Point p = center_ + rotate(turn_, {low.x + (column + 0.5) * pitch.x, y});
        // An arc's edges stray beyond it, and a query with the same shape must find every point.
        if ((radius_ == 0 || holds(p)) && !visit(p)) return;
      }
    }
  }
}

}  // namespace virga::liquid
