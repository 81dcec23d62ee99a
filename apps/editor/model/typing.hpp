// Values as they are typed into a field: no quotes, `1, 2` for a vector and `1 .. 2` for a range.
// What begins with a brace or a quote is TOML.
#pragma once

#include <string>
#include <string_view>

#include "editor/model/tree.hpp"

namespace virga::editor {

bool is_range(const Value& value);
/// Whether a key of this type takes numbers and expressions.
bool is_numeric(schema::Type type);

std::string as_typed(const Value& value);
Result<Value> read_typed(std::string_view text, schema::Type type);

}  // namespace virga::editor
