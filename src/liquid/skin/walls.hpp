// A liquid's solids as its surface sees them. Only their edges count: the inside of a solid is
// just a place that the liquid does not reach, like the far side of a wall of no thickness.
#pragma once

#include "liquid/body.hpp"
#include "liquid/skin/grid.hpp"
#include "virga/liquid.hpp"

namespace virga::liquid::skin {

/// How each of a batch of drops is shared among the four nodes round it.
struct Shares {
  static constexpr std::size_t kSize = 64;

  std::span<const Drop> drops;
  std::array<int, kSize> first;  ///< The lower left node.
  std::array<std::array<float, kSize>, 4> weights;
};

/// Whether a step from some place passes the wall that lies `way` from there.
inline bool is_behind(Vec2 step, Vec2 way) { return dot(step, way) > dot(way, way); }

class Walls {
 public:
  /// Takes the solids that stop all of `substances`, where they stand at the moment that is shown.
  void find(const Liquid& liquid, const Patch& patch, Substances substances);

  /// From a node to the nearest wall; zero if there is none near.
  [[nodiscard]] Vec2 way(std::ptrdiff_t node, int scale = 1) const {
    return ways_[scale - 1][node];
  }
  /// The nodes that have one.
  [[nodiscard]] std::span<const int> near(int scale = 1) const { return near_[scale - 1]; }
  /// The tiles that those are in.
  [[nodiscard]] const Patch& shore(int scale = 1) const { return shores_[scale - 1]; }
  /// In nodes.
  [[nodiscard]] int width() const { return width_; }
  /// The node just across the wall from one of those.
  [[nodiscard]] int across(int node, int scale = 1) const;
  /// The corners round `p`, with next to no weight for those behind a wall.
  [[nodiscard]] Corners seen_from(Vec2 p) const {
    Corners corners(p, width_);
    if (crossed_[corners.nodes[0]] != 0) hide(p, corners);
    return corners;
  }
  /// The same for many drops: calls `body(shares)` for each batch of them.
  template <class Body>
  void each_batch(std::span<const Drop> drops, const Body& body) const {
    Shares shares{};
    for (std::size_t first = 0; first < drops.size(); first += Shares::kSize) {
      shares.drops = drops.subspan(first, std::min(Shares::kSize, drops.size() - first));
      share(shares);
      body(shares);
    }
  }

  /// Gives the fine nodes beside walls the `coarse` values of their own side.
  void refine(const float* coarse, float* fine);

  /// 1 where a wall parts a node from the next in x or in y, and else 0.
  [[nodiscard]] const float* cuts(int axis) const { return cuts_[axis].data(); }
  /// Blurs, but not across walls. Each pass adds twice `rate` to the variance. `to` may be `from`.
  void blur(const Patch& patch, const float* from, float* to, int passes, float rate);

 private:
  /// `own` is the way from `p` to a wall. Returns whether it sees any corner.
  bool hide(Vec2 p, Corners& corners, Vec2 own = {}) const;
  [[nodiscard]] bool is_crossed(int node) const;
  void share(Shares& shares) const;
  void blur_along(const Patch& patch, const float* from, float* to, int axis, float rate) const;
  void measure(const Tiles& strip, Vec2 a, Vec2 b, int scale);
  void cut(const Tiles& strip, Vec2 a, Vec2 b, int axis);

  int width_ = 0;
  std::array<Array<Vec2>, 2> ways_;
  std::array<Array<int>, 2> near_;
  Array<std::uint8_t> crossed_;  ///< Whether a wall may pass through a node's cell.
  std::array<Patch, 2> shores_;
  std::array<Plane<float>, 2> cuts_;
  std::array<Array<int>, 2> parted_;  ///< The nodes at both ends of those links.
  Plane<float> scratch_;
  Array<Edge> edges_;
  Array<int> wedged_;
};

}  // namespace virga::liquid::skin
