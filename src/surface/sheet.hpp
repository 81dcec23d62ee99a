// One phase of a liquid as the images that the `lit` style is shaded from.
#pragma once

#include <vector>

#include "liquid/skin/grid.hpp"
#include "virga/liquid_batch.hpp"

namespace virga::surface {

/// Four bytes, red lowest, from numbers of 0..1.
inline std::uint32_t texel(float r, float g, float b, float a) {
  const auto byte = [](float x) {
    const float rounded = liquid::skin::saturate(x) * 255 + 0.5f;
    return static_cast<std::uint32_t>(static_cast<int>(rounded));
  };
  return byte(r) | byte(g) << 8 | byte(b) << 16 | byte(a) << 24;
}

/// Makes -1..1 into 0..1, such that a byte holds 0 exactly.
inline float signed_channel(float x) { return x * (127.0f / 255) + 128.0f / 255; }

struct Sheet {
  /// sheet.glsl says what their channels hold. The first two are on the fine grid.
  enum Image : std::uint8_t { kShape, kSpecks, kColor, kBody, kFlow, kImages };
  static constexpr int scale_of(int image) { return image < kColor ? 2 : 1; }

  /// Left, bottom, right and top, in cells from the images' corner.
  using Quad = std::array<float, 4>;

  LiquidLook look = LiquidLook::Water;
  float dot = 0;              ///< The radius of the specks in spray, if they stand for its drops.
  liquid::skin::Tiles tiles;  ///< What the images cover, of the window.
  std::array<std::vector<std::uint32_t>, kImages> images;
  /// The parts of the images that have been written, from their corner.
  std::vector<liquid::skin::Tiles> strips;
  std::vector<Quad> quads;  ///< All that there is to draw, but for:
  std::vector<Quad> plain;  ///< water that is far from any edge, and has no foam.

  /// A texel, by the node of the window that it shows.
  std::uint32_t* at(Image image, int x, int y) {
    const int side = liquid::skin::kSide * scale_of(image);
    const int index = (y - tiles.bottom * side) * tiles.columns() * side + x - tiles.left * side;
    return &images[image][index];
  }
  /// Finds the quads from the images.
  void find_quads();
};

}  // namespace virga::surface
