// Keeps what an effect reads within the folders that the host has allowed.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "virga/host.hpp"

namespace virga {

class Folders {
 public:
  /// Allows the folder of `file`, and all below it.
  explicit Folders(std::string_view file);

  void allow(std::span<const std::string> folders);

  /// Fails unless `path` leads into an allowed folder, once its links and `..` are followed.
  [[nodiscard]] Status admit(const std::string& path) const;
  /// Reads a file that is admitted, or else one that differs from it only in letter case.
  [[nodiscard]] Result<std::string> read(const FileReader& reader, const std::string& path) const;

 private:
  std::vector<std::string> folders_;
};

/// The folders and the name of a path, without the detours of `.` and `..`. The root is "".
std::vector<std::string_view> steps_of(std::string_view path);

// These two ask the file system, so a platform that has none brings its own.

/// With all links followed, as far as it exists. Absent if it exists, but cannot be traced.
std::optional<std::string> real_path(const std::string& path);
/// With each part that does not exist in the letter case of one that does, if there is one.
std::string respelled(const std::string& path);

}  // namespace virga
