#include "surface/patterns.hpp"

#include <cmath>
#include <numbers>

#include "base/hash.hpp"
#include "surface/sheet.hpp"

namespace virga::surface {
namespace {

using liquid::skin::ease;

/// Two numbers of 0..1 for a point of a lattice that repeats.
Vec2 lattice_lots(int x, int y, int period, int seed) {
  const int point = (y + period) % period * period + (x + period) % period;
  const std::uint64_t bits = hash_with(seed, point);
  return Vec2{static_cast<float>(bits & 0xffff), static_cast<float>(bits >> 48)} * 0x1p-16f;
}

/// Two gradient noises of about -0.5..0.5.
Vec2 smooth_noise(Vec2 uv, int period, int seed) {
  const Vec2 p = uv * static_cast<float>(period);
  Vec2 sum;
  for (int corner = 0; corner < 4; ++corner) {
    const int x = static_cast<int>(p.x) + corner % 2, y = static_cast<int>(p.y) + corner / 2;
    const Vec2 way = p - Vec2{static_cast<float>(x), static_cast<float>(y)};
    const Vec2 slope = lattice_lots(x, y, period, seed) * 2 - Vec2{1, 1};
    const Vec2 other = lattice_lots(x, y, period, seed + 1) * 2 - Vec2{1, 1};
    const float weight = ease(1, 0, std::abs(way.x)) * ease(1, 0, std::abs(way.y));
    sum = sum + Vec2{dot(slope, way), dot(other, way)} * weight;
  }
  return sum;
}

/// The distances to the nearest and the next of one point in each square.
Vec2 nearest_two(Vec2 uv, int period, int seed) {
  const Vec2 p = (uv + Vec2{1, 1}) * static_cast<float>(period);
  Vec2 least{9, 9};
  for (int square = 0; square < 9; ++square) {
    const int x = static_cast<int>(p.x) + square % 3 - 1,
              y = static_cast<int>(p.y) + square / 3 - 1;
    const Vec2 point = Vec2{static_cast<float>(x) + 0.1f, static_cast<float>(y) + 0.1f} +
                       lattice_lots(x, y, period, seed) * 0.8f;
    const float distance = length(point - p);
    least = {std::min(least.x, distance), std::clamp(distance, least.x, least.y)};
  }
  return least;
}

/// The part of a Gaussian at `distance` from a disc's middle that falls on the disc.
double blurred_disc(double distance, double radius, double blur) {
  constexpr int kSlices = 64;
  if (blur < radius / 64)
    return std::erfc((distance - radius) / (blur + 1e-12) / std::numbers::sqrt2) / 2;
  double sum = 0;
  for (int i = 0; i < kSlices; ++i) {
    // Slices across the way to the middle, by equal angles, are closest where the rim is steep.
    const double angle = (i + 0.5) / kSlices * std::numbers::pi / 2;
    const double y = radius * std::sin(angle) / blur, half = radius * std::cos(angle) / blur;
    const auto below = [](double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; };
    sum += std::exp(-y * y / 2) * half *
           (below(half - distance / blur) - below(-half - distance / blur));
  }
  return sum * std::sqrt(std::numbers::pi / 2) / kSlices;
}

}  // namespace

Image ripples() {
  constexpr int kSize = 256;
  Image image{kSize, kSize, std::vector<std::uint8_t>(std::size_t{4} * kSize * kSize)};
  std::uint8_t* bytes = image.rgba.data();
  for (int y = 0; y < kSize; ++y) {
    for (int x = 0; x < kSize; ++x, bytes += 4) {
      const Vec2 uv = Vec2{static_cast<float>(x), static_cast<float>(y)} * (1.0f / kSize);
      const Vec2 waves = smooth_noise(uv, 8, 1) + smooth_noise(uv, 17, 3) * 0.4f;
      const Vec2 net = nearest_two(uv + waves * 0.06f, 7, 5);
      const float light = 0.6f * std::exp(-9 * (net.y - net.x)) + 0.6f * net.x * net.x;
      const std::uint32_t rgba = texel(byte(light), byte(0.5f + waves.x), byte(0.5f + waves.y),
                                       byte(nearest_two(uv, 32, 6).x));
      for (int i = 0; i < 4; ++i) bytes[i] = static_cast<std::uint8_t>(rgba >> 8 * i);
    }
  }
  return image;
}

void blur_circle(double radius, double blur, int side, std::span<std::uint8_t> texels) {
  constexpr int kSteps = 128;
  const double reach = radius + kBlurReach * blur;
  std::array<double, kSteps + 2> profile{};
  for (int i = 0; i < kSteps; ++i) profile[i] = blurred_disc(reach * i / kSteps, radius, blur);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const liquid::Point way{2 * (x + 0.5) / side - 1, 2 * (y + 0.5) / side - 1};
      const double at = std::min(length(way), 1.0) * kSteps;
      const auto step = static_cast<int>(at);
      const double value = std::lerp(profile[step], profile[step + 1], at - step);
      texels[y * side + x] = static_cast<std::uint8_t>(std::lround(255 * std::min(value, 1.0)));
    }
  }
}

}  // namespace virga::surface
