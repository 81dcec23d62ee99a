#include "import/tiff.hpp"

#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

#include "import/limits.hpp"

namespace virga::importer {
namespace {

struct Source {
  std::string_view bytes;
  toff_t at = 0;
  std::string error{};  // The first that libtiff reported.
};

Source& source_of(void* handle) { return *static_cast<Source*>(handle); }

tmsize_t read_bytes(thandle_t handle, void* out, tmsize_t size) {
  Source& source = source_of(handle);
  if (source.at >= source.bytes.size()) return 0;
  const std::size_t count =
      source.bytes.copy(static_cast<char*>(out), static_cast<std::size_t>(size), source.at);
  source.at += count;
  return static_cast<tmsize_t>(count);
}

toff_t seek_to(thandle_t handle, toff_t offset, int from) {
  Source& source = source_of(handle);
  if (from == SEEK_CUR) offset += source.at;
  if (from == SEEK_END) offset += source.bytes.size();
  return source.at = offset;
}

int keep_error(TIFF* /*tiff*/, void* handle, const char* /*module*/, const char* format,
               va_list arguments) {
  std::array<char, 256> text{};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  if (source_of(handle).error.empty()) source_of(handle).error = text.data();
  return 1;
}

// Handlers are set for this file alone: libtiff's defaults are global, and print.
std::unique_ptr<TIFF, decltype(&TIFFClose)> open_tiff(Source& source) {
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
      TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), kUnpackedBytes);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_error, &source);
  TIFFOpenOptionsSetWarningHandlerExtR(
      options.get(), [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
  const auto write = [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; };
  const auto close = [](thandle_t) { return 0; };
  const auto size = [](thandle_t handle) -> toff_t { return source_of(handle).bytes.size(); };
  return {TIFFClientOpenExt("image", "rm", &source, read_bytes, write, seek_to, close, size,
                            nullptr, nullptr, options.get()),
          TIFFClose};
}

// libtiff multiplies colour by straight alpha as it reads, which loses the colour of faint pixels.
// Told that this is done already, it leaves them alone. Returns whether the alpha is straight.
bool keep_straight_alpha(TIFF* tiff) {
  std::uint16_t count = 0;
  const std::uint16_t* kinds = nullptr;
  TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
  if (count == 0 || kinds[0] != EXTRASAMPLE_UNASSALPHA) return false;
  const std::vector<std::uint16_t> associated(count, EXTRASAMPLE_ASSOCALPHA);
  return TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, count, associated.data()) == 1;
}

}  // namespace

Result<Image> decode_tiff(std::string_view bytes, int& channels) {
  Source source{bytes};
  const auto tiff = open_tiff(source);
  if (!tiff) return Error{"the TIFF image cannot be read: " + source.error};

  std::uint32_t width = 0, height = 0;
  std::uint16_t samples = 0;
  TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
  TIFFGetFieldDefaulted(tiff.get(), TIFFTAG_SAMPLESPERPIXEL, &samples);
  if (std::max(width, height) > kMaxImageSide) {
    return Error{"the image is " + std::to_string(width) + " x " + std::to_string(height) +
                 " pixels; the limit is " + std::to_string(kMaxImageSide) + " a side"};
  }

  const bool straight = keep_straight_alpha(tiff.get());
  std::vector<std::uint32_t> pixels(std::size_t{width} * height);
  if (pixels.empty() || TIFFReadRGBAImageOriented(tiff.get(), width, height, pixels.data(),
                                                  ORIENTATION_TOPLEFT, 1) == 0) {
    return Error{"the TIFF image cannot be read: " + source.error};
  }

  channels = std::min<int>(samples, 4);
  Image image{static_cast<int>(width), static_cast<int>(height)};
  image.rgba.reserve(pixels.size() * 4);
  for (const std::uint32_t pixel : pixels) {
    const std::uint32_t alpha = TIFFGetA(pixel);
    for (std::uint32_t value : {TIFFGetR(pixel), TIFFGetG(pixel), TIFFGetB(pixel)}) {
      if (!straight && alpha > 0) value = std::min(255u, (value * 255 + alpha / 2) / alpha);
      image.rgba.push_back(static_cast<std::uint8_t>(value));
    }
    image.rgba.push_back(static_cast<std::uint8_t>(alpha));
  }
  return image;
}

}  // namespace virga::importer
