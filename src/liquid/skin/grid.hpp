// The grid on which a liquid's surface is found. It is addressed densely, but only the tiles near
// particles are ever touched: all others hold zero.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include "base/memory.hpp"

#include "liquid/space.hpp"

namespace virga::liquid::skin {

/// A tile's side in nodes. The fine grid has twice as many.
inline constexpr int kSide = 8;

inline float squared(float x) { return x * x; }
/// Clamps to 0..1. On the bits that takes two instructions; on floats, compilers make it branches.
inline float saturate(float x) {
  constexpr int kOne = std::bit_cast<int>(1.0f);
  return std::bit_cast<float>(std::min(std::max(std::bit_cast<int>(x), 0), kOne));
}
/// Rises smoothly from 0 at `from` to 1 at `to`.
inline float ease(float from, float to, float x) {
  const float t = saturate((x - from) * (1 / (to - from)));
  return t * t * (3 - 2 * t);
}

/// Tiles from `left` and `bottom` up to, but without, `right` and `top`.
struct Tiles {
  int left = 0, bottom = 0, right = 0, top = 0;
  bool operator==(const Tiles&) const = default;

  [[nodiscard]] int columns() const { return right - left; }
  [[nodiscard]] int rows() const { return top - bottom; }
  [[nodiscard]] bool empty() const { return right <= left || top <= bottom; }
  [[nodiscard]] bool holds(Vec2 p) const {
    const auto at = [](int tile) { return static_cast<float>(tile * kSide); };
    return p.x >= at(left) && p.x < at(right) && p.y >= at(bottom) && p.y < at(top);
  }
  [[nodiscard]] Tiles grown(int by) const { return {left - by, bottom - by, right + by, top + by}; }
  [[nodiscard]] Tiles within(const Tiles& other) const {
    return {std::max(left, other.left), std::max(bottom, other.bottom),
            std::min(right, other.right), std::min(top, other.top)};
  }
};

/// A part of the world's grid. In its own coordinates node i stands at i, and fine node f at
/// f / 2 - 1/4.
struct Window {
  /// Keeps the nodes off the walls that people draw on round numbers.
  static constexpr Point kPhase{0.4863, 0.5171};
  /// The tiles at each side that take no particles.
  static constexpr int kGuard = 2;

  double cell = 1;                    ///< From node to node, in host units.
  std::int64_t left = 0, bottom = 0;  ///< Its first tile, counted from the liquid's first origin.
  int columns = 0, rows = 0;
  Point shifted{};  ///< See `shift_of`.
  bool operator==(const Window&) const = default;

  /// The one that holds `box`, with `margin` tiles more at each side.
  static Window round(const Bounds& box, double cell, int margin, Point shifted = {});

  [[nodiscard]] Tiles all() const { return {0, 0, columns, rows}; }
  /// Those that `box` meets.
  [[nodiscard]] Tiles tiles_of(const Bounds& box) const;
  /// In nodes; `scale` is 2 for the fine grid.
  [[nodiscard]] int width(int scale = 1) const { return columns * kSide * scale; }
  [[nodiscard]] std::size_t nodes(int scale = 1) const {
    return static_cast<std::size_t>(width(scale)) * rows * kSide * scale;
  }
  /// Where its first node stands, in cells from the world's origin.
  [[nodiscard]] Point origin() const {
    return Point{static_cast<double>(left), static_cast<double>(bottom)} * kSide + kPhase -
           shifted * (1 / cell);
  }
};

/// A particle in a window's coordinates.
struct Drop {
  Vec2 place;
  std::uint32_t index;
};

/// Nodes side by side, by their indices.
struct Run {
  int begin, end;
};

/// The tiles of a window that are worked on.
class Patch {
 public:
  void clear(const Window& window);
  /// A tile that is not at the window's side.
  void mark(int x, int y) { marks_[y * window_.columns + x] = 1; }
  /// The tiles of drops that lie outside the window's guard.
  void mark(std::span<const Drop> drops);
  [[nodiscard]] bool marked(int x, int y) const { return marks_[y * window_.columns + x] != 0; }
  /// Takes the tiles that were marked, and with a `margin` of 1 all their neighbours.
  void close(int margin);

  [[nodiscard]] const Window& window() const { return window_; }
  /// Each is one row of tiles high.
  [[nodiscard]] std::span<const Tiles> strips() const { return strips_; }
  /// In the order of their nodes.
  [[nodiscard]] std::span<const Run> runs(int scale = 1) const { return runs_[scale - 1]; }

 private:
  Window window_;
  Array<std::uint8_t> marks_;
  Array<Tiles> strips_;
  std::array<Array<Run>, 2> runs_;
};

/// A value for each node of a window.
template <class T>
class Plane {
 public:
  /// Makes all of it zero. Until the next call, only the patch may be written.
  T* open(const Patch& patch, int scale = 1) {
    for (const auto [begin, end] : used_) wipe(begin, end);
    return adopt(patch, scale);
  }
  /// The same, but it leaves what is in the patch, all of which the caller then writes.
  T* reopen(const Patch& patch, int scale = 1) {
    const std::span<const Run> kept = patch.runs(scale);
    auto next = kept.begin();
    for (auto [begin, end] : used_) {
      for (; next != kept.end() && next->begin < end; ++next) {
        wipe(begin, next->begin);
        begin = std::max(begin, next->end);
        if (next->end > end) break;
      }
      wipe(begin, end);
    }
    return adopt(patch, scale);
  }
  [[nodiscard]] T* data() { return values_.data(); }
  [[nodiscard]] const T* data() const { return values_.data(); }
  const T& operator[](std::ptrdiff_t node) const { return data()[node]; }

 private:
  void wipe(int begin, int end) {
    if (begin < end) std::memset(static_cast<void*>(data() + begin), 0, sizeof(T) * (end - begin));
  }
  T* adopt(const Patch& patch, int scale) {
    used_.assign(patch.runs(scale).begin(), patch.runs(scale).end());
    values_.resize(std::max(values_.size(), patch.window().nodes(scale)));
    return data();
  }

  Array<T> values_;
  Array<Run> used_;
};

/// The four nodes round a place, with their bilinear weights.
struct Corners {
  Corners(Vec2 p, int width) : x(static_cast<int>(p.x)), y(static_cast<int>(p.y)) {
    const int first = y * width + x;
    const float u = p.x - static_cast<float>(x), v = p.y - static_cast<float>(y);
    nodes = {first, first + 1, first + width, first + width + 1};
    weights = {(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v};
  }

  [[nodiscard]] float of(const float* values) const {
    return values[nodes[0]] * weights[0] + values[nodes[1]] * weights[1] +
           values[nodes[2]] * weights[2] + values[nodes[3]] * weights[3];
  }

  int x, y;
  std::array<int, 4> nodes{};
  std::array<float, 4> weights{};
};

/// Where a node of either grid stands.
inline Vec2 place_of(int x, int y, int scale) {
  const float step = 1 / static_cast<float>(scale), first = scale == 1 ? 0 : -0.25f;
  return {static_cast<float>(x) * step + first, static_cast<float>(y) * step + first};
}

/// The column or row of the node that is nearest to a coordinate, which is not below 0.
inline int nearest(float coordinate, int scale) {
  const float shifted = (coordinate + 0.5f) * static_cast<float>(scale);
  return static_cast<int>(shifted);
}

}  // namespace virga::liquid::skin
