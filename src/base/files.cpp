#include <filesystem>
#include <fstream>

#include "base/folders.hpp"
#include "base/native_path.hpp"
#include "base/text.hpp"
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

std::optional<std::string> real_path(const std::string& path) {
  const Result<std::filesystem::path> native = native_path(path);
  if (!native) return path;
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::absolute(*native, error);
  std::filesystem::path real = whole;
  // A `..` that undoes a missing folder can bring a link to light.
  for (int pass = 0; pass < 2 && !error; ++pass) {
    real = std::filesystem::weakly_canonical(real, error);
  }
  if (!error) return utf8_path(real);
  if (std::filesystem::exists(*native, error)) return std::nullopt;
  return whole.empty() ? path : utf8_path(whole);
}

std::string respelled(const std::string& path) {
  namespace fs = std::filesystem;
  const Result<fs::path> native = native_path(path);
  std::error_code error;
  if (!native || fs::exists(*native, error)) return path;
  fs::path found;
  for (const fs::path& step : *native) {
    fs::path best = fs::exists(found / step, error) ? step : fs::path();
    // With -Os, assigning to one needs a function that libstdc++ 12 does not export.
    auto entry =
        best.empty() ? fs::directory_iterator(found / ".", error) : fs::directory_iterator();
    for (; entry != fs::directory_iterator(); entry.increment(error)) {
      const fs::path name = entry->path().filename();
      if (!equal_ignoring_case(utf8_path(name), utf8_path(step))) continue;
      if (best.empty() || name < best) best = name;
    }
    if (best.empty()) return path;
    found /= best;
  }
  return utf8_path(found);
}

}  // namespace virga
