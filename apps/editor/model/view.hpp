// The viewport's camera. Pixels count from the viewport's top left.
#pragma once

#include <optional>

#include "common/framing.hpp"

namespace virga::editor {

struct View {
  apps::Framing framing{.height = 4};
  Vec2 size{1, 1};  ///< In pixels.

  [[nodiscard]] Camera camera() const;
  /// The world's length of a pixel, at the distance of the centre.
  [[nodiscard]] float pixel() const { return framing.height / size.y; }

  /// Absent for a point behind the camera.
  [[nodiscard]] std::optional<Vec2> project(Vec3 point) const;
  /// The point under a pixel, on the plane through `anchor` that faces the camera.
  [[nodiscard]] Vec3 facing_point(Vec2 at, Vec3 anchor) const;
  /// The same on a plane of constant z. Absent if the ray misses it.
  [[nodiscard]] std::optional<Vec3> flat_point(Vec2 at, float z = 0) const;

  void pan(Vec2 pixels);
  /// What lies under `at` stays there.
  void zoom(float factor, Vec2 at);
  /// Turns the eye about the centre. A flat view becomes a perspective one.
  void orbit(Vec2 pixels);
};

Vec3 sum(Vec3 a, Vec3 b, float times = 1);

}  // namespace virga::editor
