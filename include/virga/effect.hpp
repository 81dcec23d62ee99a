// An effect as its author describes it: a tree of values that follows the schema. Files, importers
// and code all make this one form, and `World::load` checks and compiles it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "virga/host.hpp"
#include "virga/image.hpp"
#include "virga/result.hpp"

namespace virga {

/// One value of an effect file. A table keeps its keys in order.
///
///     Value::table({{"type", "force"}, {"acceleration", Value::list({"wind", -9.8})}})
class Value {
 public:
  enum class Kind : std::uint8_t { None, Flag, Number, Text, List, Table };
  struct Entry;

  Value();
  Value(bool flag);
  Value(double number);
  Value(int number);
  Value(std::string text);
  Value(const char* text);
  static Value list(std::vector<Value> items);
  static Value table(std::vector<Entry> entries);

  [[nodiscard]] Kind kind() const { return kind_; }
  [[nodiscard]] bool is(Kind kind) const { return kind_ == kind; }

  /// Each of these is zero or empty for a value of another kind.
  [[nodiscard]] bool flag() const { return number_ != 0; }
  [[nodiscard]] double number() const { return number_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] std::span<const Value> items() const;
  [[nodiscard]] std::span<Value> items();
  [[nodiscard]] std::span<const Entry> entries() const;

  /// A table's value for `key`, or null.
  [[nodiscard]] const Value* find(std::string_view key) const;
  [[nodiscard]] Value* find(std::string_view key);
  /// Adds a key to a table, or replaces its value.
  Value& set(std::string_view key, Value value);
  /// Appends to a list.
  Value& push(Value value);

  /// Where it stands in its file, from 1; 0 for a value made in code.
  [[nodiscard]] int line() const { return line_; }
  void set_line(int line) { line_ = line; }

  /// Compares content; lines and the order of a table's keys do not count.
  bool operator==(const Value& other) const;

 private:
  Kind kind_ = Kind::None;
  int line_ = 0;
  double number_ = 0;
  std::string text_;
  std::vector<Value> items_;
  std::vector<Entry> entries_;
};

struct Value::Entry {
  std::string key;
  Value value;
};

struct Effect {
  Value root = Value::table({});
  /// Named in errors. Texture paths are relative to its folder.
  std::string path{};
  /// Images that come with the effect, by the name that `texture` or `image` gives. They win over
  /// files and built-in textures.
  std::map<std::string, Image, std::less<>> images{};
  /// What an importer replaced or left out.
  std::vector<Error> warnings{};
  /// Where it may read files, besides its own folder and those of `World::allow_folder`.
  std::vector<std::string> folders{};
};

/// Parses an effect file's text and checks its keys against the schema.
Result<Effect> parse_effect(std::string_view toml, std::string path = {});

/// Reads and parses an effect file.
Result<Effect> read_effect(const std::string& path, const FileReader& reader = read_file);

/// The effect as TOML, laid out for a person, with keys in the schema's order.
std::string write_effect(const Effect& effect);

/// The file that a texture's name stands for. Absent if the effect carries that image, or it is
/// built in.
std::optional<std::string> texture_file(const Effect& effect, std::string_view name);

/// Replaces a param's default, as `--set` does. `value` is written as in a file: `2.5`, `[1, 0]`,
/// `#ff8000`. An unknown name, or a value outside the param's range, is an error.
Status set_default(Effect& effect, std::string_view param, std::string_view value);

}  // namespace virga
