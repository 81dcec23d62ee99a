#include "common/output.hpp"

#include <fmt/core.h>
#include <png.h>
#include <unistd.h>

#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <system_error>

namespace virga::apps {

Status write_file(const std::string& path, std::string_view bytes) {
  namespace fs = std::filesystem;
  const auto failure = [&](const std::string& why) { return Error{"cannot write: " + why, path}; };
  const auto last_error = [] { return std::error_code(errno, std::generic_category()); };

  // Renaming would replace a link or a device, rather than write to it.
  std::error_code error;
  const fs::path target = fs::weakly_canonical(path, error);
  if (error) return failure(error.message());
  const fs::file_status old = fs::status(target, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) return failure("it is not a regular file");

  const fs::path draft = target.parent_path() / fmt::format(".virga-{}.tmp", getpid());
  std::FILE* const file = std::fopen(draft.c_str(), "wbx");
  if (file == nullptr) return failure(last_error().message());
  error.clear();
  if (std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) error = last_error();
  if (std::fclose(file) != 0 && !error) error = last_error();
  if (!error) fs::rename(draft, target, error);
  if (!error) return {};
  std::remove(draft.c_str());
  return failure(error.message());
}

Status write_png(const std::string& path, const Image& image) {
  if (image.rgba.size() != std::size_t{4} * image.width * image.height) {
    return Error{"cannot encode: the image's pixels do not match its size", path};
  }
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.width;
  png.height = image.height;
  png.format = PNG_FORMAT_RGBA;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&png, bytes.data(), &size, 0, image.rgba.data(), 0, nullptr)) {
    return Error{fmt::format("cannot encode: {}", png.message), path};
  }
  bytes.resize(size);
  return write_file(path, bytes);
}

}  // namespace virga::apps
