// What a new file, table or key begins as: something that can be seen at once.
#pragma once

#include <string>
#include <vector>

#include "editor/model/tree.hpp"

namespace virga::editor {

/// The part of the world that is in view. New things are put there, at a size to suit it.
struct Setting {
  Vec3 center{};
  double height = 4;
};

std::string starter_text();

/// A table of this declaration, with every key that it needs.
Value starter_table(const schema::Key& key, const schema::Table& table, const Setting& setting);

/// The key's default, or a value of its type if it has none.
Value starter_value(const schema::Key& key, const Setting& setting);

/// `old` as another of the key's types, with the keys that the two share.
Value retyped(const Value& old, const schema::Key& key, const schema::Table& table,
              const Setting& setting);

/// Whether a text key names a file, and the built-in names that may stand for one. The schema says
/// both in its help.
bool names_a_file(const schema::Key& key);
std::vector<std::string> built_in_names(const schema::Key& key);
/// The key of a table that has to name a file; null if there is none.
const schema::Key* needed_file(const schema::Table& table);

/// A key like `key`, for one of the values that it lists.
schema::Key item_key(const schema::Key& key);

}  // namespace virga::editor
