#include <filesystem>
#include <fstream>

#include "base/native_path.hpp"
#include "virga/host.hpp"

namespace virga {

Result<std::string> read_file(const std::string& path) {
  const Result<std::filesystem::path> native = native_path(path);
  if (!native) return native.error();
  const std::filesystem::path& file = *native;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) return Error{"cannot read the file: " + error.message(), path};
  if (size > kMaxFileBytes) return Error{"the file passes the limit of 256 MiB", path};
  std::string bytes(static_cast<std::size_t>(size), '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    return Error{"cannot read the file: " + std::generic_category().message(errno), path};
  }
  return bytes;
}

}  // namespace virga
