// The outline round particles that never move.
#pragma once

#include <span>
#include <tuple>
#include "base/memory.hpp"

#include "liquid/solids/contours.hpp"

namespace virga::liquid {

class WallDiscs {
 public:
  /// What `set` expects to trace into at first.
  static Contours blank();

  /// Traces the chunks whose discs have changed, and returns their bounds.
  Array<Bounds> set(std::span<const Point> centers, Contours& contours);

  /// In an order that depends only on the set.
  [[nodiscard]] Array<Point> centers() const;
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(discs_); }

 private:
  struct Disc {
    TileKey key;  ///< Of the chunk that holds its centre.
    double x, y;
    bool operator<(const Disc& other) const {
      return std::tie(key.y, key.x, x, y) < std::tie(other.key.y, other.key.x, other.x, other.y);
    }
  };

  void trace(TileKey key, Contours& contours) const;

  Array<Disc> discs_;  ///< Sorted.
  Bounds bounds_;
};

}  // namespace virga::liquid
