// One phase of a liquid as the images that the `lit` style is shaded from.
#pragma once

#include "base/memory.hpp"
#include "liquid/skin/skin.hpp"
#include "virga/liquid_batch.hpp"

namespace virga::surface {

/// The nearest byte to a number of 0..255.
inline std::uint32_t rounded(float x) {
  const float raised = x + 0.5f;
  return static_cast<std::uint32_t>(static_cast<int>(raised));
}
/// Of 0..1; it clamps.
inline std::uint32_t byte(float x) { return rounded(liquid::skin::saturate(x) * 255); }
/// Of -1..1, such that it holds 0 exactly. It does not clamp.
inline std::uint32_t signed_byte(float x) { return rounded(x * 127 + 128); }

inline std::uint32_t texel(std::uint32_t r, std::uint32_t g, std::uint32_t b, std::uint32_t a) {
  return r | g << 8 | b << 16 | a << 24;
}

struct Sheet {
  /// sheet.glsl says what their channels hold. The first two are on the fine grid.
  enum Image : std::uint8_t { kShape, kSpecks, kColor, kBody, kFlow, kImages };
  static constexpr int scale_of(int image) { return image < kColor ? 2 : 1; }

  /// The texel of `kShape` that is far within the outline, or far beyond it.
  static constexpr std::uint32_t even_shape(liquid::skin::Fill fill) {
    return fill == liquid::skin::Fill::Full ? 0x8080ffff : 0x80800000;
  }

  /// Left, bottom, right and top, in cells from the images' corner.
  using Quad = std::array<float, 4>;

  LiquidLook look = LiquidLook::Water;
  float dot = 0;              ///< The radius of the specks in spray, if they stand for its drops.
  liquid::skin::Tiles tiles;  ///< What the images cover, of the window.
  std::array<Array<std::uint32_t>, kImages> images;
  /// The parts of the images that have been written, from their corner.
  Array<liquid::skin::Tiles> strips;
  Array<Quad> quads;  ///< All that there is to draw, but for:
  Array<Quad> plain;  ///< water that is far from any edge, and has no foam.

  /// A texel, by the node of the window that it shows.
  std::uint32_t* at(Image image, int x, int y) {
    const int side = liquid::skin::kSide * scale_of(image);
    const int index = (y - tiles.bottom * side) * tiles.columns() * side + x - tiles.left * side;
    return &images[image][index];
  }
  /// Finds the quads from the images, and the skin that they were made from.
  void find_quads(const liquid::skin::Skin& skin);
};

}  // namespace virga::surface
