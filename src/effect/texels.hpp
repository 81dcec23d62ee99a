// What the built-in textures are painted with. Every texel must be the same on every platform, so
// they keep to the operations that IEEE 754 rounds exactly: + - * /, sqrt, floor, abs, min and max.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "virga/image.hpp"

namespace virga::effect::texels {

inline float saturate(float x) {
  const float floored = x > 0 ? x : 0;
  return floored < 1 ? floored : 1;
}
inline float squared(float x) { return x * x; }
inline float mix(float a, float b, float t) { return a + (b - a) * t; }
inline float length(float x, float y) { return std::sqrt(x * x + y * y); }

/// Eases from 0 at `from` to 1 at `to`, which may lie on either side of it.
inline float ramp(float from, float to, float x) {
  const float t = saturate((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/// Like a Gaussian, but exactly 0 from |x| = 1 on.
inline float bell(float x) {
  const float t = saturate(1 - x * x);
  return t * t * t;
}

/// The greatest whole number not above `x`, without the library call of baseline x86-64.
inline int floor_to_int(float x) {
  const int whole = static_cast<int>(x);
  return whole - static_cast<int>(x < static_cast<float>(whole));
}

inline std::uint8_t to_byte(float value) {
  const float raised = saturate(value) * 255 + 0.5f;
  return static_cast<std::uint8_t>(raised);
}

/// Runs from -1 at the first texel's centre to 1 at the last's, so that a shape which ends at 1
/// leaves the border clear.
inline float coordinate(int texel, int count) {
  return static_cast<float>(2 * texel + 1 - count) / static_cast<float>(count - 1);
}

/// A square of values that repeats in both directions. Sampling a baked tile is much cheaper than
/// summing octaves for each texel of a flipbook.
class Tile {
 public:
  static constexpr int kSide = 128;

  float& at(int x, int y) { return values_[index(x, y)]; }
  [[nodiscard]] float at(int x, int y) const { return values_[index(x, y)]; }

  /// Calls `change(value, i)` for the `count` values from (x, y), in loops that can be vectorised.
  template <typename Change>
  void change_row(int x, int y, int count, Change change) {
    const int before_wrap = std::min(count, kSide - index(x, 0));
    float* const first = &at(x, y);
    float* const wrapped = &at(0, y);
    for (int i = 0; i < before_wrap; ++i) change(first[i], i);
    for (int i = before_wrap; i < count; ++i) change(wrapped[i - before_wrap], i);
  }

  /// Interpolates. The period is 1.
  [[nodiscard]] float sample(float u, float v) const {
    const float x = u * kSide;
    const float y = v * kSide;
    const int ix = floor_to_int(x);
    const int iy = floor_to_int(y);
    const float fx = x - static_cast<float>(ix);
    return mix(mix(at(ix, iy), at(ix + 1, iy), fx), mix(at(ix, iy + 1), at(ix + 1, iy + 1), fx),
               y - static_cast<float>(iy));
  }

 private:
  static int index(int x, int y) { return (y & (kSide - 1)) * kSide + (x & (kSide - 1)); }

  std::vector<float> values_ = std::vector<float>(std::size_t{kSide} * kSide);
};

/// Fractal noise, mostly within -1..1.
Tile fractal(std::uint64_t seed);

/// Balls of smoke, lit from above, in rows of cells that are a tile wide. An age runs from 0,
/// dense, to 1, nearly gone.
void paint_puffs(Image& image, std::span<const float> ages);

}  // namespace virga::effect::texels
