// Writes files whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "virga/image.hpp"
#include "virga/result.hpp"

namespace virga::apps {

/// A hidden file that takes the place of another at `commit`, and is removed otherwise. A link is
/// followed, and a file that is replaced hands on its permissions.
class Draft {
 public:
  /// The folder must exist, and the file must not be read-only.
  static Result<Draft> create(const std::string& path);
  Draft(Draft&& other) noexcept;
  Draft& operator=(Draft&&) = delete;
  ~Draft();

  Status append(std::string_view bytes);
  Status write_at(std::uint64_t offset, std::string_view bytes);
  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// An absolute path, for another program to write to.
  [[nodiscard]] const std::filesystem::path& hidden_path() const { return hidden_; }

  Status commit();
  /// Fails if the file exists, even if it has only just been made.
  Status commit_new();
  /// Both files are replaced, or neither.
  Status commit_with(Draft& other);

 private:
  Draft() = default;
  /// Waits for the disk, which may only now find itself full.
  Status flush();

  std::string name_;  ///< As given, for errors.
  std::filesystem::path target_, hidden_;
  int file_ = -1;
  std::uint64_t size_ = 0;
};

/// Makes or replaces a file in a folder that exists. After a failure, what was there is unchanged.
Status write_file(const std::string& path, std::string_view bytes);

/// The same, but a file that exists is an error.
Status write_new_file(const std::string& path, std::string_view bytes);

/// Makes or replaces an 8-bit RGBA PNG.
Status write_png(const std::string& path, const Image& image);

}  // namespace virga::apps
