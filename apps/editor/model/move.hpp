// Keeps an effect's relative paths leading to the same files when it is saved in another folder.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "virga/effect.hpp"

namespace virga::editor {

struct Move {
  std::filesystem::path from{}, to{};  ///< The effect file's absolute paths.
  /// Whether files in or under its old folder keep their names, and are to be copied. Those that
  /// would lie outside its new folder are in any case, as a game would not read them there.
  bool carries = false;
  std::vector<std::filesystem::path> carried{};  ///< Those that were met.

  [[nodiscard]] bool changes_folder() const { return from.parent_path() != to.parent_path(); }
  /// A value's text as it must be in the new place. What names no file stays as it is.
  std::string rename(const std::string& text);
  Value rebase(const Value& root);
  /// For text that does not parse: goes by its quotes.
  std::string rebase_broken(std::string_view text);
};

}  // namespace virga::editor
