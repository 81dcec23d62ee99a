// One fixed filter and libdeflate: libpng would take longer over a frame than drawing it does.
#include "common/png.hpp"

#include <libdeflate.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace virga::apps {
namespace {

constexpr int kDeflateLevel = 2;

std::string big_endian(std::size_t number) {
  return {static_cast<char>(number >> 24), static_cast<char>(number >> 16),
          static_cast<char>(number >> 8), static_cast<char>(number)};
}

void add_png_chunk(std::string& png, std::string_view type, std::string_view data) {
  png += big_endian(data.size());
  const std::size_t start = png.size();
  png.append(type).append(data);
  png += big_endian(libdeflate_crc32(0, &png[start], png.size() - start));
}

/// Each byte less the one above it, which is PNG's filter 2.
std::vector<std::uint8_t> filtered_rows(const Image& image) {
  const std::size_t row = std::size_t{4} * image.width;
  const std::vector<std::uint8_t> zeros(row);
  std::vector<std::uint8_t> rows((row + 1) * image.height);
  const std::uint8_t *above = zeros.data(), *from = image.rgba.data();
  std::uint8_t* to = rows.data();
  for (int y = 0; y < image.height; ++y, above = from, from += row, to += row) {
    *to++ = 2;
    for (std::size_t i = 0; i < row; ++i) to[i] = static_cast<std::uint8_t>(from[i] - above[i]);
  }
  return rows;
}

}  // namespace

Result<std::string> encode_png(const Image& image) {
  if (image.width < 1 || image.height < 1 ||
      image.rgba.size() != std::size_t{4} * image.width * image.height) {
    return Error{"cannot encode: the image's pixels do not match its size"};
  }
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(kDeflateLevel), libdeflate_free_compressor);
  if (!compressor) return Error{"cannot encode: out of memory"};
  const std::vector<std::uint8_t> rows = filtered_rows(image);
  const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), rows.size());
  const auto packed = std::make_unique_for_overwrite<char[]>(room);
  const std::size_t size =
      libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.get(), room);

  const std::string eight_bit_rgba{8, 6, 0, 0, 0}, perceptual(1, '\0');
  std::string png = "\x89PNG\r\n\x1a\n";
  add_png_chunk(png, "IHDR", big_endian(image.width) + big_endian(image.height) + eight_bit_rgba);
  add_png_chunk(png, "sRGB", perceptual);
  add_png_chunk(png, "IDAT", {packed.get(), size});
  add_png_chunk(png, "IEND", {});
  return png;
}

}  // namespace virga::apps
