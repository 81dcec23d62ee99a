// Where the tools put the camera.
#pragma once

#include <optional>

#include "virga/camera.hpp"
#include "virga/effect.hpp"
#include "virga/result.hpp"
#include "virga/world.hpp"

namespace virga::apps {

struct Framing {
  Vec3 center{};
  float height = 1;
  std::optional<Vec3> eye{};  ///< Absent: a flat view down z.
  float aspect = 1;           ///< Width over height.
  double time = 0;            ///< The moment for a still picture.

  [[nodiscard]] Camera camera() const;
};

/// Follows the effect's `[preview]`, and takes what that leaves out from where its particles go
/// over its whole course. So the view is the same at every time. `info` must come from `effect`.
Result<Framing> frame_effect(const Effect& effect, const EffectInfo& info, float aspect);

/// A flat camera that culls nothing.
Camera all_seeing_camera();

}  // namespace virga::apps
