#include "import/texture.hpp"

#include <zlib.h>

#include <cstddef>
#include <cstdint>
#include <utility>

#include "import/dds.hpp"
#include "import/tiff.hpp"

namespace virga::importer {

Result<Texture> decode_texture(std::string_view bytes) {
  if (is_dds(bytes)) {
    Result<Image> image = decode_dds(bytes);
    if (!image) return image.error();
    return Texture{*std::move(image)};
  }
  int channels = 0;
  const bool tiff = is_tiff(bytes);
  Result<Image> image = tiff ? decode_tiff(bytes, channels) : decode_image(bytes, &channels);
  if (!image) return image.error();
  return Texture{*std::move(image), channels == 4 && (tiff || bytes.starts_with("\x89PNG"))};
}

std::string image_name(std::string_view effect_name, const Image& image) {
  constexpr std::size_t kLongestStem = 64;
  std::string name;
  for (const char c : effect_name.substr(0, kLongestStem)) {
    const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    if (plain || c == '_') {
      name += c;
    } else if (!name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  if (name.empty()) name = "texture";
  if (name.back() != '-') name += '-';

  const uLong sum = crc32_z(static_cast<uLong>(image.width), image.rgba.data(), image.rgba.size());
  for (int shift = 28; shift >= 0; shift -= 4) name += "0123456789abcdef"[sum >> shift & 15];
  return name + ".png";
}

}  // namespace virga::importer
