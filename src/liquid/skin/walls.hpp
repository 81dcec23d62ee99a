// A liquid's solids as its surface sees them. Only their edges count: the inside of a solid is
// just a place that the liquid does not reach, like the far side of a wall of no thickness.
#pragma once

#include "liquid/body.hpp"
#include "liquid/skin/grid.hpp"
#include "virga/liquid.hpp"

namespace virga::liquid::skin {

class Walls {
 public:
  /// Takes the solids that stop all of `substances`, where they stand at the moment that is shown.
  void find(const Liquid& liquid, const Patch& patch, Substances substances);

  /// From a node to the nearest wall; zero if there is none near.
  [[nodiscard]] Vec2 way(int node, int scale = 1) const { return ways_[scale - 1][node]; }
  /// The nodes that have one.
  [[nodiscard]] std::span<const int> near(int scale = 1) const { return near_[scale - 1]; }
  /// The node just across the wall from one of those.
  [[nodiscard]] int across(int node, int scale = 1) const;
  /// The corners round `p`, with next to no weight for those behind a wall.
  [[nodiscard]] Corners seen_from(Vec2 p) const {
    Corners corners(p, width_);
    if (way(corners.nodes[0]) != Vec2{}) hide(p, corners);
    return corners;
  }

  /// 1 where a wall parts a node from the next in x or in y, and else 0.
  [[nodiscard]] const float* cuts(int axis) const { return cuts_[axis].data(); }
  /// Blurs, but not across walls. Each pass adds twice `rate` to the variance.
  void blur(const Patch& patch, float* values, int passes, float rate);

 private:
  void hide(Vec2 p, Corners& corners) const;
  void measure(const Tiles& strip, Vec2 a, Vec2 b, int scale);
  void cut(const Tiles& strip, Vec2 a, Vec2 b, int axis);

  int width_ = 0;
  std::array<Plane<Vec2>, 2> ways_;
  std::array<std::vector<int>, 2> near_;
  std::array<Plane<float>, 2> cuts_;
  Plane<float> scratch_;
  std::vector<Edge> edges_;
};

}  // namespace virga::liquid::skin
