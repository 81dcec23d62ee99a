// Terrain as pixels, and the edits that change it.
#pragma once

#include <cstdint>
#include <span>
#include "base/memory.hpp"

#include "liquid/solids/contours.hpp"
#include "liquid/solids/region.hpp"

namespace virga::liquid {

/// Each edit traces the chunks that it changed into `contours`, and returns the places where it
/// did. One that would make the outline too long changes nothing.
struct Mask {
  /// The smallest pixel, in cells. It bounds the edges that a cell can hold.
  static constexpr double kMinPixel = 1.0 / 128;

  Point origin{};
  double pixel = 1;
  std::int32_t columns = 0, rows = 0;
  Array<std::uint8_t> pixels{};
  std::int64_t crossings = 0;  ///< The outline's length, as `kMaxMaskOutline` counts it.

  /// Whether all but its pixels are within their limits.
  [[nodiscard]] Status check() const;
  /// Counts the `crossings` of new pixels, and refuses too many.
  Status measure();
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(columns) * rows; }
  [[nodiscard]] Bounds bounds() const;
  [[nodiscard]] Contours trace() const;

  /// Makes it solid, or open, where `region` is.
  Result<Array<Bounds>> paint(const Region& region, bool solid, Contours& contours);
  /// The block must lie within the mask.
  Result<Array<Bounds>> write(int column, int row, int width, std::span<const std::uint8_t> block,
                              Contours& contours);
};

}  // namespace virga::liquid
