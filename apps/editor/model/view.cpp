#include "editor/model/view.hpp"

#include <algorithm>
#include <cmath>

namespace virga::editor {
namespace {

constexpr float kRadiansAPixel = 0.008f;
constexpr float kSteepest = 1.55f;
/// In heights of the view, for an eye that the file does not give.
constexpr float kEyeDistance = 1.6f;

/// The camera's right, up or backward direction.
Vec3 axis_of(const Camera& camera, std::size_t row) {
  return {camera.view[row], camera.view[4 + row], camera.view[8 + row]};
}

float inner(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

std::optional<Vec3> hit(const View& view, Vec2 at, Vec3 anchor, Vec3 normal) {
  const Camera camera = view.camera();
  const Vec3 across =
      sum(view.framing.center, axis_of(camera, 0), (at.x - view.size.x / 2) * view.pixel());
  const Vec3 through = sum(across, axis_of(camera, 1), (view.size.y / 2 - at.y) * view.pixel());
  const std::optional<Vec3>& eye = view.framing.eye;
  const Vec3 way = eye ? sum(through, *eye, -1) : Vec3{0, 0, -1};
  const float along = inner(sum(anchor, through, -1), normal) / inner(way, normal);
  if (!std::isfinite(along) || (eye && along <= -1)) return std::nullopt;
  return sum(through, way, along);
}

void slide(apps::Framing& framing, Vec3 by) {
  framing.center = sum(framing.center, by);
  if (framing.eye) framing.eye = sum(*framing.eye, by);
}

}  // namespace

Vec3 sum(Vec3 a, Vec3 b, float times) {
  return {a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

Camera View::camera() const {
  apps::Framing fitted = framing;
  fitted.aspect = size.x / size.y;
  return fitted.camera();
}

std::optional<Vec2> View::project(Vec3 point) const {
  const Camera seen = camera();
  const Vec3 offset = sum(point, framing.center, -1);
  float scale = 1 / pixel();
  if (framing.eye) {
    const float distance = inner(sum(*framing.eye, framing.center, -1), axis_of(seen, 2));
    const float depth = distance - inner(offset, axis_of(seen, 2));
    if (depth < 0.01f * distance) return std::nullopt;
    scale *= distance / depth;
  }
  return Vec2{size.x / 2 + scale * inner(offset, axis_of(seen, 0)),
              size.y / 2 - scale * inner(offset, axis_of(seen, 1))};
}

Vec3 View::facing_point(Vec2 at, Vec3 anchor) const {
  return hit(*this, at, anchor, axis_of(camera(), 2)).value_or(anchor);
}

std::optional<Vec3> View::flat_point(Vec2 at, float z) const {
  return hit(*this, at, {0, 0, z}, {0, 0, 1});
}

void View::pan(Vec2 pixels) {
  const Vec3 under = facing_point({size.x / 2 - pixels.x, size.y / 2 - pixels.y}, framing.center);
  slide(framing, sum(under, framing.center, -1));
}

void View::zoom(float factor, Vec2 at) {
  const Vec3 before = facing_point(at, framing.center);
  const float height = std::clamp(framing.height * factor, 1e-4f, 1e7f);
  if (framing.eye) {
    framing.eye =
        sum(framing.center, sum(*framing.eye, framing.center, -1), height / framing.height);
  }
  framing.height = height;
  slide(framing, sum(before, facing_point(at, framing.center), -1));
}

void View::orbit(Vec2 pixels) {
  const Vec3 arm = framing.eye ? sum(*framing.eye, framing.center, -1)
                               : Vec3{0, 0, kEyeDistance * framing.height};
  const float yaw = std::atan2(arm.x, arm.z) - pixels.x * kRadiansAPixel;
  const float pitch =
      std::clamp(std::atan2(arm.y, std::hypot(arm.x, arm.z)) + pixels.y * kRadiansAPixel,
                 -kSteepest, kSteepest);
  const Vec3 way{std::sin(yaw) * std::cos(pitch), std::sin(pitch), std::cos(yaw) * std::cos(pitch)};
  framing.eye = sum(framing.center, way, std::sqrt(inner(arm, arm)));
}

}  // namespace virga::editor
