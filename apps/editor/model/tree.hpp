// Places in an effect's tree of values, and what the schema says of them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "virga/effect.hpp"
#include "virga/geometry.hpp"
#include "virga/schema.hpp"

namespace virga::editor {

using Kind = Value::Kind;

/// From the top of a file to one of its values: `Path() / "layer" / 2 / "rate"`.
struct Path {
  using Step = std::variant<std::string, std::size_t>;
  std::vector<Step> steps{};

  [[nodiscard]] Path operator/(std::string_view key) const;
  [[nodiscard]] Path operator/(std::size_t index) const;
  bool operator==(const Path&) const = default;

  [[nodiscard]] std::size_t size() const { return steps.size(); }
  [[nodiscard]] bool empty() const { return steps.empty(); }
  [[nodiscard]] Path first(std::size_t count) const;
  [[nodiscard]] Path parent() const { return first(size() - 1); }
  /// Whether it is `other`, or lies inside that.
  [[nodiscard]] bool within(const Path& other) const;
  /// The last of its keys, passing over indices.
  [[nodiscard]] std::string_view key() const;
  /// Absent if it ends in a key.
  [[nodiscard]] std::optional<std::size_t> index() const;
  /// "layer.2.rate".
  [[nodiscard]] std::string text() const;
};

/// Null if there is none.
const Value* value_at(const Value& root, const Path& path);
inline Value* value_at(Value& root, const Path& path) {
  return const_cast<Value*>(value_at(std::as_const(root), path));
}

/// Calls `visit(path, value)` for `value` and for all inside it, outermost first.
template <class Visit>
void walk(const Value& value, const Path& path, const Visit& visit) {
  visit(path, value);
  for (std::size_t i = 0; i < value.items().size(); ++i) walk(value.items()[i], path / i, visit);
  for (const auto& [key, inner] : value.entries()) walk(inner, path / key, visit);
}

/// The text under `key`, or none.
std::string text_in(const Value& table, std::string_view key);
/// A table less one key.
Value without(const Value& table, std::string_view key);
bool same_letters(std::string_view a, std::string_view b);

/// Whether a `type` key picks among the tables of `key`.
inline bool is_typed(const schema::Key& key) { return key.tables.size() > 1; }
/// The declaration of a table that stands under `key`; null if its `type` is unknown.
const schema::Table* declaration(const schema::Key& key, const Value& table);

/// That of the table at `path`; null if there is none, or the schema has none for it.
const schema::Table* declaration_at(const Value& root, const Path& path);

/// What the world calls an item of `layer`, and the editor one of any list.
std::string item_name(const Value& item, const Path& path);

/// The value that an error is about. Absent if it names no line of this file.
std::optional<Path> blame(const Effect& effect, const Error& error);

/// What stands to the right of an equals sign, read and written.
Result<Value> parse_value(std::string_view toml);
std::string write_value(const Value& value);
/// Quoted, if it has to be.
std::string write_key(std::string_view key);

/// The nearest multiple of the power of ten at or below `step`, so that files stay readable.
double tidy(double number, double step);

/// A constant colour, in either spelling.
std::optional<Color> color_of(const Value& value);
/// `color`, spelt as `like` is.
Value color_value(Color color, const Value& like);
/// A constant of two or three numbers.
std::optional<Vec3> vector_of(const Value& value);

}  // namespace virga::editor
