// Keeps unsaved work on the disk, for the next editor to find if this one dies.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "virga/result.hpp"

namespace virga::editor {

struct Unsaved {
  std::string source{};   ///< The absolute path of the file that was opened or last saved, if any.
  std::string system{};   ///< Of an Ogre script.
  bool has_file = false;  ///< Whether `source` is where it is saved.
  std::string base{};     ///< The text that the edits began from.
  std::string text{};
  bool operator==(const Unsaved&) const = default;
};

/// One document's. It holds a lock, which the system gives up when the process ends: so a journal
/// that can be locked is one whose editor is gone.
class Journal {
 public:
  /// $XDG_STATE_HOME/virga/recovery, or the same under ~/.local/state.
  static std::filesystem::path default_folder();
  /// Takes over those that no running editor holds.
  static std::vector<Journal> abandoned(const std::filesystem::path& folder);

  /// Touches nothing until the first `write`.
  explicit Journal(std::filesystem::path folder) : folder_(std::move(folder)) {}
  Journal(Journal&& other) noexcept;
  Journal& operator=(Journal&& other) noexcept;
  /// Leaves what was written.
  ~Journal();

  Status write(const Unsaved& work);
  [[nodiscard]] std::optional<Unsaved> read() const;
  void discard();

 private:
  std::filesystem::path folder_;
  std::string lock_path_;
  int lock_ = -1;
};

}  // namespace virga::editor
