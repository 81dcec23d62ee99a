// A widget for each type of value. Each is as wide as it is told, and returns the value once the
// user has changed it.
#pragma once

#include <optional>

#include "editor/ui/editor.hpp"

namespace virga::editor {

using Changed = std::optional<Value>;

struct Slot {
  Editor& editor;
  const schema::Key& key;
  Path path{};
  float width = 0;
  bool dim = false;   ///< Whether the value is only the default.
  bool bare = false;  ///< Whether a neighbour shows the unit.

  [[nodiscard]] Slot narrowed(float to) const { return {editor, key, path, to, dim, bare}; }
};

/// Picks the widget by the key's type and the value's form. A value of `Kind::None` is one that is
/// absent, and a change to that removes the key.
Changed edit_value(const Slot& slot, const Value& value);
/// The whole value in one field.
Changed edit_typed(const Slot& slot, const Value& value, bool focus = false,
                   bool* typing = nullptr);

Changed edit_color(const Slot& slot, const Value& value);
Changed edit_texture(const Slot& slot, const Value& value);
/// A gradient or a curve.
Changed edit_stops(const Slot& slot, const Value& value);

}  // namespace virga::editor
