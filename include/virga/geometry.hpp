// The plain geometric values that cross the API.
#pragma once

#include <algorithm>
#include <array>
#include <limits>

namespace virga {

struct Vec2 {
  float x = 0, y = 0;
  bool operator==(const Vec2&) const = default;
};

struct Vec3 {
  float x = 0, y = 0, z = 0;
  bool operator==(const Vec3&) const = default;
};

/// sRGB values with straight alpha, 0..1.
struct Color {
  float r = 1, g = 1, b = 1, a = 1;
  bool operator==(const Color&) const = default;
};

/// A rotation. It need not be of unit length, but cannot be zero.
struct Quat {
  float x = 0, y = 0, z = 0, w = 1;
  bool operator==(const Quat&) const = default;

  /// A right-handed turn about `axis`.
  static Quat about(Vec3 axis, float degrees);
  /// A turn in the plane, from +x towards +y.
  static Quat about_z(float degrees) { return about({0, 0, 1}, degrees); }
};

/// Column-major, as OpenGL takes it.
using Mat4 = std::array<float, 16>;
inline constexpr Mat4 kIdentity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// Where an instance stands, in the host's coordinates.
struct Transform {
  Vec3 position{};
  Quat rotation{};
  float scale = 1;  ///< Above 0. Scales the whole effect: places, speeds, forces and sizes.
  bool operator==(const Transform&) const = default;
};

/// An axis-aligned box, empty by default.
struct Box {
  static constexpr float kFar = std::numeric_limits<float>::infinity();
  Vec3 min{kFar, kFar, kFar};
  Vec3 max{-kFar, -kFar, -kFar};

  [[nodiscard]] bool empty() const { return min.x > max.x; }
  /// Grows to hold `other` too.
  void include(const Box& other) {
    min = {std::min(min.x, other.min.x), std::min(min.y, other.min.y),
           std::min(min.z, other.min.z)};
    max = {std::max(max.x, other.max.x), std::max(max.y, other.max.y),
           std::max(max.z, other.max.z)};
  }
};

}  // namespace virga
