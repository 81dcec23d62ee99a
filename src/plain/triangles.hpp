// Triangles in effect units, on their way to the output.
#pragma once

#include <array>

#include "base/memory.hpp"
#include "virga/plain.hpp"

namespace virga::plain {

struct Triangles {
  Array<Vertex> vertices;
  Array<std::uint32_t> indices;

  void clear() {
    vertices.clear();
    indices.clear();
  }
  /// Returns its index.
  std::uint32_t add(const Vertex& vertex) {
    vertices.push_back(vertex);
    return static_cast<std::uint32_t>(vertices.size() - 1);
  }
  /// The first and the last are opposite corners.
  void join(const std::array<std::uint32_t, 4>& corners) {
    for (const std::size_t i : {0, 1, 2, 2, 1, 3}) indices.push_back(corners[i]);
  }
  void quad(const std::array<Vertex, 4>& corners) {
    join({add(corners[0]), add(corners[1]), add(corners[2]), add(corners[3])});
  }
  /// The part of a quad in which `values`, given at its corners, lie from `low` up to `high`. Those
  /// with a side in common are cut at the very same places.
  void cut(const std::array<Vertex, 4>& corners, const std::array<float, 4>& values, float low,
           float high = Box::kFar);
};

/// Each of the four bytes, by `share` of 256 from `a` to `b`.
inline std::uint32_t blend_bytes(std::uint32_t a, std::uint32_t b, std::uint32_t share) {
  constexpr std::uint32_t kEven = 0x00ff00ff;
  const auto pair = [share](std::uint32_t x, std::uint32_t y) {
    return ((x & kEven) * (256 - share) + (y & kEven) * share + 0x00800080) >> 8 & kEven;
  };
  return pair(a, b) | pair(a >> 8, b >> 8) << 8;
}

}  // namespace virga::plain
