// How much liquid lies between a place and the open air.
#pragma once

#include "base/memory.hpp"
#include "liquid/skin/skin.hpp"

namespace virga::surface {

/// It is the liquid nearby over the free surface nearby, both with weights that fall off by
/// distance. So it is small in a stream or a puddle, grows with depth in a pool, and takes no
/// notice of walls; and as it is made of sums, a bubble that opens changes it only a little.
class Thickness {
 public:
  /// How many `depth`s away a surface still counts.
  static constexpr float kReach = 1.4f;

  /// `depth` is in cells.
  void measure(liquid::skin::Skin& skin, float depth);
  /// For `count` nodes from `x`, `y` on, in whole tiles: 0 for none, and towards 1 in the deep.
  void read(int x, int y, int count, float* into) const;

 private:
  void tally(liquid::skin::Skin& skin, int left, int y, int count);
  void spread(Array<float>& values, float keep) const;

  int width_ = 0, height_ = 0;
  Array<float> liquid_, surface_;
  Array<float> own_, edge_;  ///< The same, for one row of nodes.
};

}  // namespace virga::surface
