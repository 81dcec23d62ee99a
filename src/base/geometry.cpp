// The standard library's trigonometry differs between platforms, so the host has its own.
#include "virga/geometry.hpp"

#include <algorithm>
#include <numbers>

#include "base/vectors.hpp"
#include "virga/camera.hpp"

namespace virga {
namespace {

constexpr double kDegree = std::numbers::pi / 180;

}  // namespace

double sine(double degrees) {
  const double turns = degrees / 360 + 0.25;
  const double x = (90 - 360 * std::abs(turns - std::floor(turns) - 0.5)) * kDegree;
  double series = 1;
  for (int n = 19; n > 1; n -= 2) series = 1 - series * x * x / (n * (n - 1));
  return x * series;
}

double heading(double y, double x) {
  if (y == 0) return x < 0 ? 180 : 0;
  // Each step bisects the angle, until its tangent is small enough for a short series.
  for (int i = 0; i < 4; ++i) x += std::sqrt(x * x + y * y);
  const double t = y / x;
  double series = 0;
  for (int n = 15; n > 0; n -= 2) series = 1.0 / n - series * t * t;
  return 16 * t * series / kDegree;
}

Quat Quat::about(Vec3 axis, float degrees) {
  const Vec3 part = normalize(axis, {0, 0, 1}) * static_cast<float>(sine(degrees / 2.0));
  return {part.x, part.y, part.z, static_cast<float>(sine(degrees / 2.0 + 90))};
}

Mat4 matrix_of(const Transform& place) {
  const Vec3 axis{place.rotation.x, place.rotation.y, place.rotation.z};
  const auto turned = [&](Vec3 v) {
    return (v + cross(axis, cross(axis, v) + v * place.rotation.w) * 2) * place.scale;
  };
  const Vec3 x = turned({1, 0, 0}), y = turned({0, 1, 0}), z = turned({0, 0, 1});
  const Vec3 at = place.position;
  return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, at.x, at.y, at.z, 1};
}

Mat4 multiply(const Mat4& a, const Mat4& b) {
  Mat4 product{};
  for (std::size_t column = 0; column < 16; column += 4) {
    for (std::size_t k = 0; k < 4; ++k) {
      for (std::size_t row = 0; row < 4; ++row) {
        product[column + row] += a[4 * k + row] * b[column + k];
      }
    }
  }
  return product;
}

Camera Camera::flat(Vec2 center, float height, float aspect) {
  Camera camera;
  camera.view[12] = -center.x;
  camera.view[13] = -center.y;
  camera.projection[0] = 2 / (height * aspect);
  camera.projection[5] = 2 / height;
  camera.projection[10] = -1e-4f / height;  // Deep enough that a flat view clips nothing.
  return camera;
}

Camera Camera::pixels(float width, float height) {
  Camera camera = flat({width / 2, height / 2}, height, width / height);
  camera.projection[5] *= -1;
  return camera;
}

Camera Camera::look_at(Vec3 eye, Vec3 target, float height, float aspect) {
  const Vec3 z = normalize(eye - target, {0, 0, 1});
  const Vec3 x = normalize(cross({0, 1, 0}, z), {1, 0, 0});
  const Vec3 y = cross(z, x);
  const float distance = length(eye - target);
  Camera camera;
  camera.view = {x.x, y.x, z.x, 0, x.y,          y.y,          z.y,          0,
                 x.z, y.z, z.z, 0, -dot(x, eye), -dot(y, eye), -dot(z, eye), 1};
  // The near plane is at a hundredth of the distance, and the far one at infinity.
  camera.projection = {};
  camera.projection[0] = 2 * distance / (height * aspect);
  camera.projection[5] = 2 * distance / height;
  camera.projection[10] = camera.projection[11] = -1;
  camera.projection[14] = -0.02f * distance;
  return camera;
}

}  // namespace virga
