#include "editor/model/typing.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <vector>

namespace virga::editor {
namespace {

constexpr int kDeepestTyped = 16;

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Cuts at each `mark` that no bracket encloses.
std::vector<std::string_view> parts_of(std::string_view text, std::string_view mark) {
  std::vector<std::string_view> parts;
  int depth = 0;
  std::size_t begin = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '(' || text[i] == '[' || text[i] == '{') ++depth;
    if (text[i] == ')' || text[i] == ']' || text[i] == '}') --depth;
    if (depth != 0 || i < begin || !text.substr(i).starts_with(mark)) continue;
    parts.push_back(trimmed(text.substr(begin, i - begin)));
    begin = i + mark.size();
  }
  parts.push_back(trimmed(text.substr(begin)));
  return parts;
}

Result<Value> read_numeric(std::string_view text, int depth = 0);

Result<Value> read_items(std::string_view text, int depth) {
  Value list = Value::list({});
  for (const std::string_view part : parts_of(text, ",")) {
    if (part.empty()) continue;
    Result<Value> item = read_numeric(part, depth + 1);
    if (!item) return item;
    list.push(*item);
  }
  return list;
}

Result<Value> read_numeric(std::string_view text, int depth) {
  if (depth > kDeepestTyped) return Error{"it has too many brackets"};
  if (parts_of(text, ",").size() > 1) return read_items(text, depth);
  if (const auto ends = parts_of(text, ".."); ends.size() == 2) {
    const Result<Value> min = read_numeric(ends[0], depth + 1),
                        max = read_numeric(ends[1], depth + 1);
    if (!min || !max) return (min ? max : min).error();
    return Value::table({{"min", *min}, {"max", *max}});
  }
  if (text.starts_with('[') && text.ends_with(']'))
    return read_items(text.substr(1, text.size() - 2), depth);
  if (text.find_first_of("[{\"") == 0 || text == "true" || text == "false")
    return parse_value(text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc{} && end == text.data() + text.size() && std::isfinite(number)) {
    return Value(number);
  }
  return Value(std::string(text));
}

/// A value inside another.
std::string as_part(const Value& value) {
  return value.items().size() > 1 ? "[" + as_typed(value) + "]" : as_typed(value);
}

}  // namespace

bool is_range(const Value& value) {
  return value.entries().size() == 2 && value.find("min") != nullptr &&
         value.find("max") != nullptr;
}

bool is_numeric(schema::Type type) {
  using enum schema::Type;
  return type == Whole || type == Number || type == Vector || type == Extent || type == Pair ||
         type == Color || type == Rates || type == Region;
}

std::string as_typed(const Value& value) {
  if (value.is(Kind::None) || value.is(Kind::Text)) return value.text();
  if (is_range(value)) return as_part(*value.find("min")) + " .. " + as_part(*value.find("max"));
  std::string text;
  if (value.items().size() < 2) text = write_value(value);
  for (std::size_t i = 0; value.items().size() >= 2 && i < value.items().size(); ++i) {
    text += (i > 0 ? ", " : "") + as_part(value.items()[i]);
  }
  return text;
}

Result<Value> read_typed(std::string_view text, schema::Type type) {
  using enum schema::Type;
  if (type == Text) return Value(std::string(text));
  text = trimmed(text);
  if (type == Choice || (type == Texture && !text.starts_with('{')))
    return Value(std::string(text));
  if (type != Names || text.starts_with('[')) return read_numeric(text);
  Value names = Value::list({});
  for (const std::string_view name : parts_of(text, ",")) names.push(std::string(name));
  return names.items().size() == 1 ? names.items()[0] : names;
}

}  // namespace virga::editor
