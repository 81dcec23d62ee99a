#include "base/folders.hpp"

#include <algorithm>

#include "base/paths.hpp"

namespace virga {
namespace {

constexpr std::size_t kLongestPath = 4096;

bool lies_within(const std::string& path, const std::string& folder) {
  const std::vector<std::string_view> steps = steps_of(path), above = steps_of(folder);
  if (steps.size() < above.size() || !std::equal(above.begin(), above.end(), steps.begin())) {
    return false;
  }
  const std::string_view next = steps.size() > above.size() ? steps[above.size()] : ".";
  return !next.empty() && next != "..";
}

/// How far it goes above where it starts, be that the working folder or the root.
std::ptrdiff_t climb_of(std::string_view path) {
  path.remove_prefix(std::min(path.find_first_not_of('/'), path.size()));
  return std::ranges::count(steps_of(path), "..");
}

}  // namespace

std::vector<std::string_view> steps_of(std::string_view path) {
  std::vector<std::string_view> steps;
  for (std::size_t at = 0; at < path.size();) {
    const std::string_view step = path.substr(at, path.find('/', at) - at);
    if (step == ".." && !steps.empty() && steps.back() != "..") {
      if (!steps.back().empty()) steps.pop_back();
    } else if (step != "." && (!step.empty() || at == 0)) {
      steps.push_back(step);
    }
    at += step.size() + 1;
  }
  return steps;
}

Folders::Folders(std::string_view file) : folders_{folder_of(file) + "."} {}

void Folders::allow(std::span<const std::string> folders) {
  for (const std::string& folder : folders) folders_.push_back(folder.empty() ? "." : folder);
}

Status Folders::admit(const std::string& path) const {
  if (path.size() > kLongestPath) return Error{"the path passes the limit of 4096 bytes"};
  // The system would take the path to end there.
  if (path.find('\0') != std::string::npos) return Error{"a path cannot hold a zero byte"};
  if (const std::optional<std::string> real = real_path(path)) {
    for (const std::string& folder : folders_) {
      // A host's reader may have a root of its own, which the disk knows nothing of.
      const bool comparable = path.starts_with('/') || !folder.starts_with('/');
      if (comparable && climb_of(path) > std::max(climb_of(folder), climb_of(folders_[0])))
        continue;
      const std::optional<std::string> real_folder = real_path(folder);
      if (real_folder && lies_within(*real, *real_folder)) return {};
    }
  }
  return Error{"it is outside the effect's folder; --resources or allow_folder lets it use others",
               path};
}

Result<std::string> Folders::read(const FileReader& reader, const std::string& path) const {
  const Status allowed = admit(path);
  Result<std::string> bytes = allowed ? reader(path) : allowed.error();
  if (bytes) return bytes;
  const std::string other = path.size() > kLongestPath ? path : respelled(path);
  if (other == path) return bytes;
  if (const Status admitted = admit(other); !admitted) return allowed ? admitted.error() : bytes;
  return reader(other);
}

}  // namespace virga
