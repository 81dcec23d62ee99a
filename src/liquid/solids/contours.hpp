// The outline of a sampled field, traced in square chunks so that an edit costs only its own.
#pragma once

#include <array>
#include <cstdint>

#include "liquid/solids/outline.hpp"
#include "liquid/swarm.hpp"

namespace virga::liquid {

class Contours {
 public:
  /// Squares along a chunk's side. Neighbours share the samples on their border.
  static constexpr int kChunk = 32;
  static constexpr int kSamples = kChunk + 1;
  /// By row, then column. Above a half of 255 is solid.
  using Samples = std::array<std::array<std::uint8_t, kSamples>, kSamples>;

  Contours() = default;
  /// `origin` is where the first sample of chunk 0, 0 stands, and `pitch` the way to the next.
  Contours(Point origin, double pitch) : origin_(origin), pitch_(pitch) {}

  /// The pairs of samples that the outline passes between. No pair counts in two chunks.
  static int crossings(const Samples& samples);

  /// Replaces a chunk's outline.
  void trace(TileKey key, const Samples& samples);

  /// The chunk that holds a point, or the nearest one that a key can name.
  [[nodiscard]] TileKey key_of(Point p) const;
  [[nodiscard]] Bounds bounds_of(TileKey key) const;
  [[nodiscard]] bool encloses(Point p) const;
  [[nodiscard]] std::size_t bytes() const;

  /// Whether `test(Segment)` holds for an edge whose box meets `within`.
  template <class Test>
  [[nodiscard]] bool any(const Bounds& within, const Test& test) const {
    const TileKey low = key_of(within.min), high = key_of(within.max);
    auto chunk = chunks_.lower_bound(low);
    while (chunk != chunks_.end() && chunk->first <= high) {
      const TileKey key = chunk->first;
      if (key.x < low.x || key.x > high.x) {
        chunk = chunks_.lower_bound({key.x < low.x ? key.y : key.y + 1, low.x});
      } else if ((chunk++)->second.outline.any(within, test)) {
        return true;
      }
    }
    return false;
  }

 private:
  struct Chunk {
    Outline outline;
    bool solid_corner = false;  ///< Whether its first sample is solid.
  };

  /// Where a place that is counted in samples from a chunk's first lies.
  [[nodiscard]] Point place(TileKey key, Point sample) const;

  Point origin_{};
  double pitch_ = 1;
  Map<TileKey, Chunk> chunks_;  ///< Without those that are all open.
};

}  // namespace virga::liquid
