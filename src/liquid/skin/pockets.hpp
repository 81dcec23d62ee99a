// Air that is too small to be a bubble. Particles leave such gaps beside bodies, in wedges and
// between substances, where they would blink.
#pragma once

#include "liquid/skin/walls.hpp"

namespace virga::liquid::skin {

class Pockets {
 public:
  /// Raises the density in each small hollow that liquid and walls enclose.
  void fill(const Patch& patch, const Walls& walls, float* density);

 private:
  /// Gathers the hollow round a node into `found_`. Returns false if it is open, or too large.
  bool explore(int start, int width, const Walls& walls, const float* density);

  Array<std::uint32_t> visits_;  ///< The search that reached each node; 0 between calls.
  std::uint32_t search_ = 0;
  Array<int> found_, visited_;
};

}  // namespace virga::liquid::skin
