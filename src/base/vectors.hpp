// Vector arithmetic for the host, in operations that round the same way on every platform.
#pragma once

#include <cmath>

#include "virga/geometry.hpp"

namespace virga {

inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator*(Vec2 a, float b) { return {a.x * b, a.y * b}; }
inline float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(Vec3 a, float b) { return {a.x * b, a.y * b, a.z * b}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float dot(Quat a, Quat b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
inline Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline Quat operator*(Quat a, float b) { return {a.x * b, a.y * b, a.z * b, a.w * b}; }

/// `fallback` for a zero vector.
inline Vec3 normalize(Vec3 a, Vec3 fallback) {
  const float size = length(a);
  return size > 0 ? a * (1 / size) : fallback;
}

Mat4 multiply(const Mat4& a, const Mat4& b);
/// Its rotation must be of unit length.
Mat4 matrix_of(const Transform& place);

/// The sine of an angle in degrees.
double sine(double degrees);
/// atan2 in degrees.
double heading(double y, double x);

}  // namespace virga
