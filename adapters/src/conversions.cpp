#include "conversions.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace virga::physics {
namespace {

constexpr double kDegreesPerRadian = 180 / std::numbers::pi;

float times(double value, double factor) { return static_cast<float>(value * factor); }
Vec2 times(Vec2 v, double factor) { return {times(v.x, factor), times(v.y, factor)}; }

/// Stirs `value` into `hash`.
std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) {
  hash = (hash ^ value) * 0x9E3779B97F4A7C15;
  return hash ^ (hash >> 29);
}

std::uint64_t bits_of(float low, float high) {
  return std::bit_cast<std::uint32_t>(low) | std::uint64_t{std::bit_cast<std::uint32_t>(high)}
                                                 << 32;
}

}  // namespace

Status Units::check() const {
  for (const auto& [name, value] : {std::pair{"scale", scale}, {"water_density", water_density}}) {
    if (!(value > 0 && std::isfinite(value))) {
      return Error{std::string("a link's '") + name + "' must be finite and above 0"};
    }
  }
  return {};
}

liquid::Motion Units::motion(const BodyState& state) const {
  // A wheel's angle grows without end, and would lose its fractions as a float.
  const double degrees = state.angle * kDegreesPerRadian;
  const double wrapped = std::abs(degrees) <= 180 ? degrees : std::remainder(degrees, 360);
  return {{times(state.position, scale), static_cast<float>(wrapped)},
          times(state.velocity, scale),
          times(state.spin, kDegreesPerRadian)};
}

liquid::Mass Units::mass(const liquid::Mass& mass) const {
  const double area = scale * scale / water_density;
  return {times(mass.mass, area), times(mass.inertia, area * scale * scale),
          times(mass.center, scale)};
}

liquid::Shape Units::shape(const Piece& piece, float margin) const {
  std::vector<Vec2> points;
  for (const Vec2 point : piece.points) points.push_back(times(point, scale));
  points.erase(std::unique(points.begin(), points.end()), points.end());
  const bool loop = points.size() > 2 && points.front() == points.back();
  if (loop) points.pop_back();
  const float radius = piece.line ? 0 : times(piece.radius + margin, scale);

  if (points.size() == 1) return liquid::Circle{points[0], radius};
  if (points.size() == 2 && radius != 0) return liquid::Capsule{points[0], points[1], radius};
  if (points.size() == 2 || piece.line) return liquid::Chain{std::move(points), loop};
  return liquid::Polygon{std::move(points), radius};
}

Load Units::load(const liquid::Push& push, double seconds) const {
  const double rate = water_density / (scale * scale * scale * seconds);
  return {times(push.impulse, rate), times(push.angular_impulse, rate / scale)};
}

bool is_empty(const Piece& piece, float margin) {
  if (piece.points.empty()) return true;
  if (!piece.line && piece.radius + margin != 0) return false;
  return std::ranges::all_of(piece.points, [&](Vec2 point) { return point == piece.points[0]; });
}

std::uint64_t stamp_of(const Piece& piece, const Treatment& treatment) {
  std::uint64_t hash = mixed(piece.line ? 1 : 2, bits_of(piece.radius, treatment.margin));
  hash = mixed(mixed(hash, treatment.passes.bits), treatment.report ? 1 : 2);
  for (const Vec2 point : piece.points) hash = mixed(hash, bits_of(point.x, point.y));
  return hash;
}

}  // namespace virga::physics
