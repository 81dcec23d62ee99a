// Straight edges that can be searched by place.
#pragma once

#include <span>
#include "base/memory.hpp"

#include "liquid/solids/box_tree.hpp"
#include "liquid/solids/plane.hpp"

namespace virga::liquid {

class Outline {
 public:
  Outline() = default;
  /// Searches are quick if each edge mostly follows on from the one before.
  explicit Outline(Array<Segment> edges);

  [[nodiscard]] const Array<Segment>& edges() const { return edges_; }
  [[nodiscard]] const Bounds& bounds() const { return tree_.bounds(); }
  [[nodiscard]] std::size_t bytes() const;

  /// Whether `test(Segment)` holds for an edge whose box meets `within`. They are tried in order.
  template <class Test>
  [[nodiscard]] bool any(const Bounds& within, const Test& test) const {
    return tree_.any(within, [&](std::size_t i) { return test(edges_[i]); });
  }

  [[nodiscard]] bool near(Point p, double distance) const;
  /// To the nearest edge, or `limit` if that is less.
  [[nodiscard]] double distance(Point p, double limit) const;
  /// For edges that form loops.
  [[nodiscard]] bool encloses(Point p) const;

 private:
  Array<Segment> edges_;
  BoxTree tree_;
};

/// Appends the edges from each point to the next.
void link(std::span<const Point> points, bool loop, Array<Segment>& edges);

/// Whether any two sides of a polygon touch, other than neighbours at their corner.
bool sides_cross(std::span<const Segment> sides);

}  // namespace virga::liquid
