#include <algorithm>
#include <cstdint>

#include "base/text.hpp"
#include "effect/limits.hpp"
#include "effect/section.hpp"
#include "effect/toml.hpp"
#include "tomlplusplus.hpp"

namespace virga {
namespace {

using effect::Problems;

int line_of(const toml::source_region& source) { return static_cast<int>(source.begin.line); }

std::string too_deep() { return join("values are nested past the limit of ", limits::kNesting); }

Value convert(const toml::node& node, int depth, Problems& problems);

Value convert_table(const toml::table& table, int depth, Problems& problems) {
  std::vector<std::pair<const toml::key*, const toml::node*>> found;
  for (const auto& [key, node] : table) found.emplace_back(&key, &node);
  std::ranges::sort(found, [](const auto& a, const auto& b) {
    return a.first->source().begin < b.first->source().begin;
  });
  std::vector<Value::Entry> entries;
  entries.reserve(found.size());
  for (const auto& [key, node] : found) {
    entries.push_back({std::string(key->str()), convert(*node, depth + 1, problems)});
  }
  return Value::table(std::move(entries));
}

Value convert(const toml::node& node, int depth, Problems& problems) {
  const int line = line_of(node.source());
  Value value;
  if (depth > limits::kNesting) {
    problems.add(line, too_deep());
  } else if (const auto* table = node.as_table()) {
    value = convert_table(*table, depth, problems);
  } else if (const auto* array = node.as_array()) {
    value = Value::list({});
    for (const toml::node& item : *array) value.push(convert(item, depth + 1, problems));
  } else if (const auto* text = node.as_string()) {
    value = text->get();
  } else if (const auto* flag = node.as_boolean()) {
    value = flag->get();
  } else if (const auto* whole = node.as_integer()) {
    value = static_cast<double>(whole->get());
  } else if (const auto* real = node.as_floating_point()) {
    value = real->get();
  } else {
    problems.add(line, "an effect file has no dates; a time is a number of seconds");
  }
  // A text of several lines may start below its quotes.
  const auto breaks = static_cast<int>(std::ranges::count(value.text(), '\n'));
  const int last = static_cast<int>(node.source().end.line);
  value.set_line(node.is_string() ? std::max(line, last - breaks) : line);
  return value;
}

/// toml++ limits the nesting of values, but recurses once for each part of a dotted key.
void check_dotted_keys(std::string_view text, Problems& problems) {
  constexpr int kMostParts = 256;
  int line = 1;
  int dots = 0;
  char previous = '\n';
  char quote_mark = 0;
  for (const char c : text) {
    if (c == '\n') {
      ++line;
      dots = 0;
      quote_mark = 0;
    } else if (quote_mark != 0) {
      if (c == quote_mark && previous != '\\') quote_mark = 0;
    } else if (c == '"' || c == '\'' || c == '#') {
      quote_mark = c == '#' ? '\n' : c;
    } else if (c == ',' || c == '=' || c == '(') {
      dots = 0;
    } else if (c == '.' && ++dots > kMostParts) {
      return problems.add(line, join("keys are nested past the limit of ", limits::kNesting));
    }
    previous = c;
  }
}

Value parse_document(std::string_view text, Problems& problems) {
  if (text.size() > limits::kFileBytes) problems.add(0, "the file passes the limit of 1 MiB");
  if (const auto utf8 = as_utf8(text); !utf8) problems.add(1, utf8.error().message);
  if (!problems) check_dotted_keys(text, problems);
  if (problems) return {};
  const toml::parse_result parsed = toml::parse(text);
  if (parsed) return convert(parsed.table(), 0, problems);
  const std::string_view cause = parsed.error().description();
  problems.add(line_of(parsed.error().source()),
               cause.find("TOML_MAX_NESTED_VALUES") != std::string_view::npos ? too_deep()
                                                                              : std::string(cause));
  return {};
}

}  // namespace

Result<Value> effect::parse_value(std::string_view toml) {
  Problems problems;
  const Value document = parse_document(join("value = ", toml), problems);
  if (problems) return Error{problems.first().message};
  if (document.entries().size() != 1) return Error{"expected a single value"};
  return document.entries()[0].value;
}

Result<Effect> parse_effect(std::string_view toml, std::string path) {
  Problems problems(path);
  Effect effect{.root = parse_document(toml, problems), .path = std::move(path)};
  if (!problems) effect::check_structure(effect.root, problems);
  if (problems) return problems.first();
  return effect;
}

Result<Effect> read_effect(const std::string& path, const FileReader& reader) {
  const Result<std::string> text = reader(path);
  if (!text) return Error{text.error().message, path};
  return parse_effect(*text, path);
}

}  // namespace virga
