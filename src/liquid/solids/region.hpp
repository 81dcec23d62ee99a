// A shape that has been checked, in the solver's units.
#pragma once

#include <functional>
#include "base/memory.hpp"

#include "liquid/solids/outline.hpp"
#include "virga/liquid/shape.hpp"
#include "virga/result.hpp"

namespace virga::liquid {

class Region {
 public:
  /// Holds nothing.
  Region() = default;

  // Only polygons and chains allocate. `origin` is where the shape's own origin goes.
  static Result<Region> of(const Shape& shape, const Scale& scale, Point origin);
  static Result<Region> of(const Circle& shape, const Scale& scale, Point origin);
  static Result<Region> of(const Rectangle& shape, const Scale& scale, Point origin);
  static Result<Region> of(const Capsule& shape, const Scale& scale, Point origin);
  static Result<Region> of(const Polygon& shape, const Scale& scale, Point origin);
  static Result<Region> of(const Chain& shape, const Scale& scale, Point origin);
  /// For a shape in the host's coordinates.
  template <class Any>
  static Result<Region> of(const Any& shape, const Scale& scale) {
    return of(shape, scale, scale.origin);
  }

  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] bool holds(Point p) const;
  /// To its outline, and below 0 inside. Beyond `limit`, only the sign and that excess are right.
  [[nodiscard]] double distance(Point p, double limit) const;
  /// In cells. A chain is one spacing wide.
  [[nodiscard]] double area() const { return area_; }
  /// False for a chain.
  [[nodiscard]] bool thick() const { return kind_ != Kind::Chain; }
  [[nodiscard]] std::size_t bytes() const { return core_.bytes(); }

  /// Its outline, with the inside on the left. Arcs become edges that keep their area, and stray
  /// from them by about `tolerance`.
  [[nodiscard]] Array<Segment> edges(double tolerance = 0.02) const;

  /// Calls `visit` for each place of a fill, row by row, until it returns false. There is one for
  /// each spacing squared, or for each spacing of a chain.
  void each_point(const std::function<bool(Point)>& visit) const;
  /// About how many steps `each_point` takes: its points, or the spacings round a shape so thin
  /// that they are more. Refuse a fill for which this is far too many.
  [[nodiscard]] double fill_cost() const;

 private:
  enum class Kind : std::uint8_t { Circle, Rectangle, Capsule, Polygon, Chain };

  /// Refuses a region that reaches beyond the world.
  static Result<Region> checked(Region region, const char* name);
  void each_point_along(const std::function<bool(Point)>& visit) const;

  Kind kind_ = Kind::Chain;
  Point center_{};
  Point turn_{1, 0};  ///< The way that its rows of points run.
  Point half_{};      ///< Half a rectangle's size, or of a capsule's segment, before the turn.
  double radius_ = 0, inner_radius_ = 0;
  Outline core_;  ///< A chain, or a polygon before it is grown.
  Bounds bounds_;
  double area_ = 0, perimeter_ = 0;
};

}  // namespace virga::liquid
