// A copy of what the host's framebuffer holds, for shaders that look behind their layer.
#pragma once

#include "gl/textures.hpp"

namespace virga::gl {

/// Its pixels have the places that they have in that framebuffer.
class Backdrop : public Target {
 public:
  using Target::Target;

  /// Brings `part` up to date, and leaves drawing sent here.
  Status copy(BorrowedState& state, const Rect& part, bool linear);
};

}  // namespace virga::gl
