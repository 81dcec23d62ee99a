// The properties of a table, generated from its declaration in the schema.
#pragma once

#include "editor/ui/editor.hpp"

namespace virga::editor {

void draw_form(Editor& editor, const Path& path, const Value& table, const schema::Table& declared);

/// One key with its label, its menu and its error. `given` is null if the file leaves it out.
void draw_row(Editor& editor, const Path& path, const schema::Key& key, const Value* given,
              std::string_view label);

/// The project's error, if that is about this value or, with `inside`, about a part of it.
void draw_error(Editor& editor, const Path& path, bool inside);
/// Scrolls here, if this is what was asked for.
void reveal_here(Editor& editor, const Path& path);

/// A button that adds an item to a list, with a menu of types if there are several.
void draw_adder(Editor& editor, const Path& list, const schema::Key& key);

}  // namespace virga::editor
