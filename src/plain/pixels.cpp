#include "plain/pixels.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#include "plain/triangles.hpp"

namespace virga::plain {
namespace {

/// Each texel is the mean of those that it covers.
Image boxed(const Image& image, const effect::Loan& part, int width, int height) {
  Image small{std::min(width, part.width), std::min(height, part.height)};
  const auto edge = [](int i, int of, int over) { return std::int64_t{i} * over / of; };
  for (int i = 0; i < small.width * small.height; ++i) {
    const int u = i % small.width, v = i / small.width;
    std::array<std::int64_t, 4> sum{};
    std::int64_t count = 0;
    for (auto y = edge(v, small.height, part.height); y < edge(v + 1, small.height, part.height);
         ++y) {
      for (auto x = edge(u, small.width, part.width); x < edge(u + 1, small.width, part.width);
           ++x, ++count) {
        const std::uint8_t* texel = &image.rgba[4 * ((part.top + y) * image.width + part.left + x)];
        for (std::size_t c = 0; c < 4; ++c) sum[c] += texel[c];
      }
    }
    for (const std::int64_t x : sum) {
      small.rgba.push_back(
          static_cast<std::uint8_t>((x + count / 2) / std::max<std::int64_t>(count, 1)));
    }
  }
  return small;
}

}  // namespace

Result<Image> shrunk(const effect::Texture& texture, const FileReader& reader, int side) {
  const auto& loan = texture.loan();
  if (!loan) {
    return boxed(texture.image(), {.width = texture.width(), .height = texture.height()}, side,
                 side);
  }
  const Result<std::string> bytes = reader(loan->path);
  if (!bytes) return bytes.error();
  const Result<Image> image = decode_image(*bytes);
  if (!image) return Error{image.error().message, loan->path};
  if (image->width != loan->texture.width || image->height != loan->texture.height) {
    return Error{"its size is not that of the texture that was lent for it", loan->path};
  }
  return boxed(*image, *loan, side, side);
}

void enlarge(const Image& small, int top, int bottom, Image& large) {
  const int scale = large.width / small.width;
  const auto texel = [&](int x, int y) {
    std::uint32_t rgba = 0;
    const int at = std::clamp(y, top, bottom - 1) * small.width + std::min(x, small.width - 1);
    std::memcpy(&rgba, &small.rgba[std::size_t{4} * at], sizeof rgba);
    return rgba;
  };
  for (int y = top * scale; y < bottom * scale; ++y) {
    // In 256ths of a texel, from the middle of the row before the first.
    const int down = (2 * y + 1) * 128 / scale + 128;
    const auto column = [&](int x) {
      return blend_bytes(texel(x, down / 256 - 1), texel(x, down / 256), down % 256);
    };
    std::uint8_t* row = &large.rgba[std::size_t{4} * y * large.width];
    std::uint32_t left = column(0);
    for (int u = 0, x = 0; u <= small.width; ++u) {
      const std::uint32_t right = column(u);
      const int first = u * scale - scale / 2, step = 256 / scale;
      for (; x < std::min(first + scale, large.width); ++x) {
        const std::uint32_t rgba = blend_bytes(left, right, (x - first) * step + step / 2);
        std::memcpy(row + std::size_t{4} * x, &rgba, sizeof rgba);
      }
      left = right;
    }
  }
}

}  // namespace virga::plain
