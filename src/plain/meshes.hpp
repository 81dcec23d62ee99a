// A mesh for each particle.
#pragma once

#include "base/memory.hpp"
#include "plain/context.hpp"
#include "plain/piece.hpp"

namespace virga::plain {

class Meshes {
 public:
  void add(Context& context, const Batch& batch, const Sprites& sprites);

 private:
  /// A triangle that is seen.
  struct Face {
    bool front = true;
    float nearness = 0;
    std::size_t first = 0;  ///< Corner.
  };

  /// `eye` is in the mesh's own frame: a place, or a direction if it is not `near`.
  void sort_faces(const Mesh& mesh, Vec3 eye, float near);

  Array<Vertex> frames_;  ///< A quad of one unit from the origin, for each particle.
  Array<Face> faces_;
  Piece piece_;
};

}  // namespace virga::plain
