// A cache that cannot be read or written is only slower, so no failure here is reported.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <tuple>

#include "base/native_path.hpp"
#include "base/text.hpp"
#include "virga/gl.hpp"

namespace virga::gl {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t kMostCachedBytes = std::uintmax_t{64} << 20;
/// Files with another ending are not the cache's, and are never removed.
constexpr std::string_view kEntryEnding = ".virga-program";

void remove_oldest(const fs::path& folder) {
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> entries;
  std::error_code error, own;
  for (fs::directory_iterator file(folder, error), end; !error && file != end;
       file.increment(error)) {
    if (file->path().extension() != kEntryEnding) continue;
    const std::uintmax_t size = file->file_size(own);
    if (!own) entries.emplace_back(file->last_write_time(own), size, file->path());
  }
  std::ranges::sort(entries, [](const auto& a, const auto& b) { return get<0>(a) > get<0>(b); });
  std::uintmax_t kept = 0;
  for (const auto& [time, size, path] : entries) {
    kept += size;
    if (kept > kMostCachedBytes) fs::remove(path, own);
  }
}

}  // namespace

ProgramCache folder_cache(const std::string& folder) {
  const std::string root = folder.empty() ? "." : folder;
  if (!native_path(root)) return {};
  const auto path_of = [root](const std::string& key) {
    return join(root, "/", key, kEntryEnding);
  };
  const auto load = [path_of](const std::string& key) -> std::optional<std::string> {
    Result<std::string> bytes = read_file(path_of(key));
    if (!bytes) return std::nullopt;
    std::error_code ignored;
    fs::last_write_time(*native_path(path_of(key)), fs::file_time_type::clock::now(), ignored);
    return *std::move(bytes);
  };
  const auto store = [root, path_of](const std::string& key, std::string_view bytes) {
    std::error_code error;
    fs::create_directories(*native_path(root), error);
    // Another process sees all of an entry, or none of it.
    const fs::path draft = *native_path(path_of(join(key, "-", std::random_device()())));
    std::ofstream file(draft, std::ios::binary);
    file.write(bytes.data(), std::ssize(bytes));
    file.close();
    if (file) fs::rename(draft, *native_path(path_of(key)), error);
    if (!file || error) fs::remove(draft, error);
    remove_oldest(*native_path(root));
  };
  return {load, store};
}

}  // namespace virga::gl
