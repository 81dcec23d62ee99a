#include "base/text.hpp"
#include "liquid/solids/region.hpp"

namespace virga::liquid {
namespace {

/// The area of a shape, and its moments about some point.
struct Moments {
  double area = 0;
  Point first{};
  double second = 0;
};

/// Sums triangles with a corner at `pivot`.
Moments moments_of(std::span<const Segment> edges, Point pivot) {
  Moments sum;
  for (const Segment& edge : edges) {
    const Point a = edge.a - pivot, b = edge.b - pivot;
    const double area = cross(a, b) / 2;
    sum.area += area;
    sum.first = sum.first + (a + b) * (area / 3);
    sum.second += (dot(a, a) + dot(a, b) + dot(b, b)) * (area / 6);
  }
  return sum;
}

}  // namespace

Result<Mass> mass_of(const Shape& shape, float density) {
  if (!(density >= 0 && std::isfinite(density))) {
    return Error{join("'density' must be finite and 0 or more, but is ", density)};
  }
  const auto region = Region::of(shape, Scale{}, {});
  if (!region) return region.error();
  if (!region->thick()) return Error{"a chain has no area, and so no mass"};
  const Bounds& bounds = region->bounds();
  const Point pivot = (bounds.min + bounds.max) * 0.5;
  const Moments sum = moments_of(region->edges(1e-5 * length(bounds.max - bounds.min)), pivot);
  const Point center = sum.first * (1 / sum.area);
  const double mass = density * region->area();
  const Mass result{static_cast<float>(mass),
                    static_cast<float>(mass * (sum.second / sum.area - dot(center, center))),
                    narrow(pivot + center)};
  if (!std::isfinite(result.mass) || !std::isfinite(result.inertia)) {
    return Error{"the 'shape' is too large or too thin for its mass to be a float"};
  }
  return result;
}

}  // namespace virga::liquid
