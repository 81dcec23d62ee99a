#pragma once

#include "virga/geometry.hpp"

namespace virga {

/// The host's view, in the host's coordinates and OpenGL's conventions: it looks down -z, and clip
/// space runs from -1 to 1. An engine passes its own two matrices.
struct Camera {
  Mat4 view = kIdentity;
  Mat4 projection = kIdentity;

  /// A 2D view with y up, `height` units tall. `aspect` is width over height.
  static Camera flat(Vec2 center, float height, float aspect);

  /// A 2D view in pixels, from the top left with y down. Goes with `WorldDef::y_down`.
  static Camera pixels(float width, float height);

  /// A perspective view with y up that shows `height` units at the distance of `target`.
  static Camera look_at(Vec3 eye, Vec3 target, float height, float aspect);
};

}  // namespace virga
