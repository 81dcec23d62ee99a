// A sparse grid, as lines of `kTile` nodes. Lines are stored by row and then by column, so a node's
// left and right neighbours lie next to it in memory, and a vector load reaches them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include "base/memory.hpp"

#include "liquid/swarm.hpp"

namespace virga::liquid {

struct Link {
  /// The first nodes of the lines above and below. Node 0 starts a line of zeros, which stands for
  /// any that is missing.
  std::uint32_t up = 0, down = 0;
  /// The nodes that have all four neighbours. Only those can be liquid.
  std::uint8_t inner_begin = 0, inner_end = 0;
  /// How many of its nodes are the lower left corner of a whole cell.
  std::uint8_t cells = 0;
  bool joined = false;  ///< Whether the next line continues it.
};

struct Lines {
  /// Lines in one item of a shared loop, and the fewest items that are worth sharing.
  static constexpr std::size_t kChunk = 32, kLeastShared = 8;

  Array<TileKey> keys;  ///< A row of nodes, and a column of tiles.
  Array<Link> links;

  /// Works out `links` from `keys`.
  void connect();

  [[nodiscard]] std::size_t size() const { return keys.size(); }
  [[nodiscard]] std::size_t chunks() const { return (size() + kChunk - 1) / kChunk; }
  [[nodiscard]] std::size_t bytes() const { return bytes_of(keys, links); }
  static std::uint32_t node(std::size_t line) {
    return static_cast<std::uint32_t>(line + 1) * kTile;
  }
  static std::size_t line_of(std::uint32_t node) { return node / kTile - 1; }
  /// The corners of the cell whose lower left is `node`: that, lower right, upper left, upper
  /// right.
  [[nodiscard]] std::array<std::uint32_t, 4> corners(std::uint32_t node) const {
    const std::uint32_t above = links[line_of(node)].up + node % kTile;
    return {node, node + 1, above, above + 1};
  }
  [[nodiscard]] Point place(std::uint32_t node) const {
    const TileKey key = keys[line_of(node)];
    return {1.0 * kTile * key.x + node % kTile, 1.0 * key.y};
  }
};

/// Several fields with a value for each node, and zeros before and after.
class Planes {
 public:
  /// The values of the lines themselves are left unset.
  void resize(std::size_t count, std::size_t lines);

  [[nodiscard]] float* operator[](std::size_t plane) { return values_.data() + plane * stride_; }
  [[nodiscard]] const float* operator[](std::size_t plane) const {
    return values_.data() + plane * stride_;
  }
  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] std::size_t bytes() const { return values_.bytes(); }

 private:
  Buffer<float> values_;
  std::size_t count_ = 0, lines_ = 0, stride_ = 0;
};

}  // namespace virga::liquid
