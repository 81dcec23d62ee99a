// The loop that turns sprites into four vertices each.
#pragma once

#include <optional>

#include "plain/lens.hpp"
#include "plain/paint.hpp"

namespace virga::plain {

/// A layer's `light`, in effect units.
struct Light {
  Vec3 from{};      ///< A lamp's place, or the way to the sun.
  float range = 0;  ///< 0 for the sun.
  Vec3 color{}, ambient{};
  float roundness = 0;
  float slope = 0;  ///< Of the texture, outwards, half way from its middle to its edge.
};

struct QuadStyle {
  Lens lens{};
  Look look{};
  Paint paint{};
  Region cell{};  ///< The flipbook's first,
  Vec2 pitch{};   ///< and the way to the next column and row.
  /// Whether a quad that is thinner than a pixel is drawn that wide and fainter, so as not to
  /// flicker.
  bool widens = false;
  std::optional<Light> light{};
  /// Whether the sprites' arrays can be read in whole groups of 16.
  bool padded = false;
  /// Whether vertices go round the cache. Then `end_streaming` must follow the last.
  bool streams = false;
};

struct Progress {
  std::size_t sprites = 0, vertices = 0;
};

/// Goes on from the sprite `first`, for as long as there is room. It may spoil the rest of that.
Progress write_corners(const QuadStyle& style, const Sprites& sprites, std::size_t first,
                       std::span<Vertex> room);
void end_streaming();

}  // namespace virga::plain
