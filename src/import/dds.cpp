// The header is read here, and libsquish decodes the compressed blocks.
#include "import/dds.hpp"

#include <squish.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/text.hpp"

namespace virga::importer {
namespace {

// Offsets in the file.
constexpr std::size_t kHeightAt = 12, kWidthAt = 16, kFlagsAt = 80, kCodeAt = 84, kBitsAt = 88,
                      kMasksAt = 92, kHeaderEnd = 128, kExtendedHeaderEnd = 148;
constexpr std::uint32_t kHasAlpha = 0x1, kOnlyAlpha = 0x2, kHasCode = 0x4, kRgb = 0x40,
                        kLuminance = 0x20000;

struct PixelFormat {
  int compression = 0;  // One of libsquish's, or 0.
  std::uint32_t bits = 0;
  std::array<std::uint32_t, 4> masks{};
  std::size_t data_at = kHeaderEnd;
};

std::uint32_t little_endian(std::string_view bytes, std::size_t at, std::size_t size = 4) {
  std::uint32_t number = 0;
  while (size-- > 0) number = number << 8 | static_cast<unsigned char>(bytes[at + size]);
  return number;
}

// By DXGI_FORMAT. Each has a typeless, a linear and an sRGB number.
Result<PixelFormat> extended_format(std::uint32_t number) {
  PixelFormat format{.bits = 32, .data_at = kExtendedHeaderEnd};
  if (number >= 70 && number <= 78) {
    format.compression = std::array{squish::kDxt1, squish::kDxt3, squish::kDxt5}[(number - 70) / 3];
  } else if (number >= 27 && number <= 29) {
    format.masks = {0xff, 0xff00, 0xff0000, 0xff000000};
  } else if (number == 87 || number == 90 || number == 91) {
    format.masks = {0xff0000, 0xff00, 0xff, 0xff000000};
  } else {
    return Error{join("DDS images of DXGI format ", number, " are not supported")};
  }
  return format;
}

Result<PixelFormat> pixel_format(std::string_view bytes) {
  const std::uint32_t flags = little_endian(bytes, kFlagsAt);
  if ((flags & kHasCode) != 0) {
    const std::string_view code = bytes.substr(kCodeAt, 4);
    if (code == "DXT1") return PixelFormat{squish::kDxt1};
    if (code == "DXT2" || code == "DXT3") return PixelFormat{squish::kDxt3};
    if (code == "DXT4" || code == "DXT5") return PixelFormat{squish::kDxt5};
    if (code == "DX10" && bytes.size() >= kExtendedHeaderEnd) {
      return extended_format(little_endian(bytes, kHeaderEnd));
    }
    return Error{"DDS images of format " + quote(code) + " are not supported"};
  }
  PixelFormat format{.bits = little_endian(bytes, kBitsAt)};
  if ((flags & (kRgb | kLuminance | kOnlyAlpha)) == 0 || format.bits % 8 != 0 || format.bits == 0 ||
      format.bits > 32) {
    return Error{"DDS images of this pixel format are not supported"};
  }
  for (std::size_t i = 0; i < 3 && (flags & (kRgb | kLuminance)) != 0; ++i) {
    format.masks[i] = little_endian(bytes, kMasksAt + ((flags & kRgb) != 0 ? 4 * i : 0));
  }
  if ((flags & (kHasAlpha | kOnlyAlpha)) != 0)
    format.masks[3] = little_endian(bytes, kMasksAt + 12);
  return format;
}

void unpack_pixels(std::string_view data, const PixelFormat& format, Image& image) {
  const std::size_t size = format.bits / 8;
  const bool colored = (format.masks[0] | format.masks[1] | format.masks[2]) != 0;
  for (std::size_t i = 0; i < image.rgba.size(); ++i) {
    const std::uint64_t mask = format.masks[i % 4];
    const std::uint64_t bits = little_endian(data, i / 4 * size, size) & mask;
    const std::uint64_t absent = i % 4 == 3 || !colored ? 255 : 0;
    image.rgba[i] = static_cast<std::uint8_t>(mask == 0 ? absent : (bits * 255 + mask / 2) / mask);
  }
}

}  // namespace

Result<Image> decode_dds(std::string_view bytes) {
  if (bytes.size() < kHeaderEnd) return Error{"the DDS image ends early"};
  const std::size_t width = little_endian(bytes, kWidthAt),
                    height = little_endian(bytes, kHeightAt);
  if (width == 0 || height == 0 || width > kMaxImageSide || height > kMaxImageSide) {
    return Error{join("the image is ", width, "x", height,
                      " pixels; a side must be from 1 to the limit of ", kMaxImageSide)};
  }
  const Result<PixelFormat> format = pixel_format(bytes);
  if (!format) return format.error();

  Image image{static_cast<int>(width), static_cast<int>(height)};
  const std::string_view data = bytes.substr(format->data_at);
  const std::size_t needed =
      format->compression != 0
          ? squish::GetStorageRequirements(image.width, image.height, format->compression)
          : width * height * (format->bits / 8);
  if (data.size() < needed) return Error{"the DDS image ends early"};
  image.rgba.resize(4 * width * height);
  if (format->compression != 0) {
    squish::DecompressImage(image.rgba.data(), image.width, image.height, data.data(),
                            format->compression);
  } else {
    unpack_pixels(data, *format, image);
  }
  return image;
}

}  // namespace virga::importer
