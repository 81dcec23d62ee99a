// The `lit` style as a mesh that is fine along the outline, and coarse within it.
#pragma once

#include "base/memory.hpp"
#include "plain/context.hpp"
#include "plain/liquid_looks.hpp"
#include "surface/picture.hpp"

namespace virga::plain {

class LitLiquid {
 public:
  /// Edges that are finer than the mesh come from this texture.
  static Image profiles();

  /// Takes the texture of `profiles`.
  void make(const Batch& batch, const surface::Sight& sight, const Paint& paint, Triangles& into);

 private:
  class Mesher;

  /// What is known at a node of the fine grid.
  struct Node {
    Vertex body{}, line{};
    std::optional<std::uint32_t> index{};  ///< Of `body`, once it is in the mesh.
  };

  surface::Picture picture_;
  Array<Node> nodes_;
  Array<int> numbers_;  ///< Among those, for each node of a row of squares; -1 if it is not.
};

}  // namespace virga::plain
