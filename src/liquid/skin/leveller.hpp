// Takes the particles' jostling out of a surface that lies level.
#pragma once

#include "liquid/skin/grid.hpp"

namespace virga::liquid::skin {

class Leveller {
 public:
  /// Averages `density` along surfaces that face up, leaving out what differs by more than that.
  /// `total` is that of all phases.
  void flatten(const Patch& patch, Vec2 gravity, const float* total, float* density);

 private:
  /// A vector's worth of the nodes that are on such a surface.
  struct Group {
    static constexpr int kSize = 8;
    template <class T>
    using Each = std::array<T, kSize>;

    Each<int> nodes;
    Each<float> x, y, along_x, along_y, strength, change;
  };

  void choose(const float* density, int width, Vec2 down, int left, int y);
  static void average(const float* density, int width, Group& group);

  Array<Group> groups_;
  std::size_t count_ = 0;  ///< Of nodes.
};

}  // namespace virga::liquid::skin
