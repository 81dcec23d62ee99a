// From the host's camera to the clouds' own space, in which lengths are cloud sizes.
#pragma once

#include <array>

#include "clouds/waves.hpp"
#include "virga/draw_list.hpp"

namespace virga::clouds {

/// One ray of the scout's stands for a square of the tracer's, with this many along its side.
inline constexpr int kScoutBlock = 4;

/// For a batch of the lit style. Places are measured from the ground under the viewer.
struct Viewpoint {
  /// Multiplies (x, y, 1), which runs from -1 to 1 over the view, by columns. For a sky that gives
  /// a ray. For shadows it gives (x, z, 1) on the ground times some w, which is above 0 if it is
  /// seen.
  std::array<float, 9> rays{};
  float height = 0;      ///< Of the viewer.
  bool follows = false;  ///< Whether the rays are those of a perspective camera.
  std::array<float, kLitWaves> phases{};

  /// `aspect` is the view's width over its height.
  static Viewpoint of(const Batch& batch, const DrawList& list, float aspect);
};

}  // namespace virga::clouds
