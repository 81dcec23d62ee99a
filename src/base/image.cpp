#include "virga/image.hpp"

#include <memory>

#include "base/text.hpp"
#include "virga/host.hpp"

// Private to this file, so that a host may have its own copy.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_ONLY_GIF
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

namespace virga {

Result<Image> decode_image(std::string_view bytes, int* channels) {
  if (bytes.size() > kMaxFileBytes) return Error{"the image passes the limit of 256 MiB"};
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const int size = static_cast<int>(bytes.size());
  Image image;
  if (stbi_info_from_memory(data, size, &image.width, &image.height, nullptr) == 0) {
    return Error{"not a readable PNG, JPEG, BMP, TGA or GIF image"};
  }
  if (image.width > kMaxImageSide || std::abs(image.height) > kMaxImageSide) {
    return Error{join("the image is ", image.width, "x", image.height,
                      " pixels; the limit of a side is ", kMaxImageSide)};
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(data, size, &image.width, &image.height, channels, 4), stbi_image_free);
  if (!pixels || image.width <= 0 || image.height <= 0) return Error{"the image is damaged"};
  image.rgba.assign(pixels.get(), pixels.get() + std::ptrdiff_t{4} * image.width * image.height);
  return image;
}

}  // namespace virga
