// Changes to an effect file's text that touch only what they have to. Each takes a text with the
// tree that was parsed from it, and returns the new text.
#pragma once

#include <cstddef>
#include <string>

#include "editor/model/tree.hpp"

namespace virga::editor::patch {

/// Adds the key, and any tables on the way to it. Of a list or table that is there, only the parts
/// that differ are rewritten. The index just past a list's end appends to it.
std::string set(std::string text, const Value& root, const Path& path, const Value& value);

/// Removes a key, or an item with its comments. A table or list that had no text of its own goes
/// with the last thing in it.
std::string remove(std::string text, const Path& path);

/// Moves an item within its list, with its inner tables and comments, so that its index is `to`.
std::string move(std::string text, const Path& item, std::size_t to);

/// Puts a copy of an item, comments included, after it.
std::string duplicate(std::string text, const Path& item);

}  // namespace virga::editor::patch
