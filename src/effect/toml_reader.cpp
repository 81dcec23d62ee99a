#include <algorithm>

#include "base/text.hpp"
#include "effect/limits.hpp"
#include "effect/section.hpp"
#include "effect/toml.hpp"

#define TOML_HEADER_ONLY 1
#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
// Malformed input can reach toml++'s assertions. Without them, it gets its error message.
#define TOML_ASSERT(condition) static_cast<void>(0)
#undef NDEBUG
#include <toml++/toml.h>

namespace virga {
namespace {

using effect::Problems;

int line_of(const toml::source_region& source) { return static_cast<int>(source.begin.line); }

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
    problems.add(line, join("values are nested past the limit of ", limits::kNesting));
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
  value.set_line(line);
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
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    problems.add(1, "the file is saved as UTF-16; save it as UTF-8");
  }
  if (!problems) check_dotted_keys(text, problems);
  if (problems) return {};
  const toml::parse_result parsed = toml::parse(text);
  if (parsed) return convert(parsed.table(), 0, problems);
  problems.add(line_of(parsed.error().source()), std::string(parsed.error().description()));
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
