#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "virga/result.hpp"

namespace virga {

/// The longest side of an image that Virga reads or renders.
inline constexpr int kMaxImageSide = 8192;

/// 8-bit sRGB pixels with straight alpha, top row first.
struct Image {
  int width = 0, height = 0;
  std::vector<std::uint8_t> rgba{};
  bool operator==(const Image&) const = default;
};

/// Decodes a PNG, JPEG, BMP, TGA or GIF, told apart by content.
/// `channels`, if given, receives the number that the file stores: 1 grey, 2 grey and alpha, 3 RGB,
/// 4 RGBA.
Result<Image> decode_image(std::string_view bytes, int* channels = nullptr);

}  // namespace virga
