#include "editor/model/move.hpp"

#include <algorithm>
#include <system_error>

#include "editor/model/document.hpp"

namespace virga::editor {
namespace {

/// Whether `text` ends with the key `name` and its equals sign.
bool ends_with_name_key(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t=") + 1);
  return text.substr(text.find_last_of(" \t\n{,.") + 1) == "name";
}

}  // namespace

std::string Move::rename(const std::string& text) {
  std::string slashed = text;
  std::ranges::replace(slashed, '\\', '/');
  const std::filesystem::path named = slashed, file = from.parent_path() / named;
  std::error_code ignored;
  if (!changes_folder() || !named.has_extension() || !named.is_relative() ||
      !std::filesystem::is_regular_file(file, ignored)) {
    return text;
  }
  const std::filesystem::path normal = named.lexically_normal();
  std::string moved = relative_name(file, to);
  if (*normal.begin() == ".." || !(carries || moved.starts_with("../"))) return moved;
  carried.push_back(normal);
  return text;
}

Value Move::rebase(const Value& root) {
  Value moved = root;
  walk(root, {}, [&](const Path& at, const Value& value) {
    if (!value.is(Value::Kind::Text) || at.key() == "name") return;
    if (const std::string name = rename(value.text()); name != value.text()) {
      *value_at(moved, at) = name;
    }
  });
  return moved;
}

std::string Move::rebase_broken(std::string_view text) {
  std::string moved;
  while (!text.empty()) {
    const char first = text[0];
    const bool quotes = first == '"' || first == '\'';
    const std::string stops{quotes ? first : '\n', '\n'};
    const std::size_t end =
        quotes || first == '#' ? std::min(text.find_first_of(stops, 1), text.size() - 1) : 0;
    std::string piece(text.substr(0, end + 1));
    text.remove_prefix(piece.size());
    if (quotes && end > 0 && piece.back() == first && !ends_with_name_key(moved)) {
      const std::string name = rename(piece.substr(1, end - 1));
      if (name.find_first_of(stops + '\\') == std::string::npos) piece.replace(1, end - 1, name);
    }
    moved += piece;
  }
  return moved;
}

}  // namespace virga::editor
