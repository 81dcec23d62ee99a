// Lays an effect out as a person would: a heading for each layer and affector, one key a line.
#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "effect/section.hpp"
#include "effect/toml.hpp"

namespace virga::effect {
namespace {

using Kind = Value::Kind;

constexpr std::size_t kLineWidth = 100;

/// With `by_lines`, its line ends stay as they are.
std::string string_text(std::string_view text, bool by_lines = false) {
  constexpr std::string_view kHex = "0123456789abcdef";
  const std::string quotes(by_lines ? 3 : 1, '"');
  std::string out = by_lines ? quotes + '\n' : quotes;
  for (const char c : text) {
    const auto code = static_cast<unsigned char>(c);
    if ((code < ' ' || code == 0x7f) && !(by_lines && c == '\n')) {
      out += join("\\u00", kHex[code / 16], kHex[code % 16]);
    } else {
      if (c == '"' || c == '\\') out += '\\';
      out += c;
    }
  }
  return out + quotes;
}

std::string key_text(std::string_view key) {
  constexpr std::string_view kBare =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  const bool bare = !key.empty() && key.find_first_not_of(kBare) == std::string_view::npos;
  return bare ? std::string(key) : string_text(key);
}

std::string assignment(const Value::Entry& entry) {
  const std::string start = key_text(entry.key) + " = ";
  if (const std::string& text = entry.value.text(); text.find('\n') != std::string::npos) {
    return start + string_text(text, true) + "\n";
  }
  std::string line = start + write_value(entry.value);
  if (line.size() > kLineWidth && entry.value.is(Kind::List)) {
    line = start + "[\n";
    for (const Value& item : entry.value.items()) line += join("  ", write_value(item), ",\n");
    line += "]";
  }
  return line + "\n";
}

bool has_heading(const schema::Key* key, const Value& value, bool top_level) {
  if (key == nullptr) return false;
  if (key->type == schema::Type::Tables) {
    // Bursts are too short for headings.
    return key->name != "bursts" && !value.items().empty() &&
           std::ranges::all_of(value.items(), [](const Value& v) { return v.is(Kind::Table); });
  }
  return value.is(Kind::Table) &&
         (top_level || key->type == schema::Type::Vars || key->name == "surface");
}

void write_table(const Value& table, const schema::Table* declared, const std::string& path,
                 std::string& out) {
  const auto key_of = [&](const Value::Entry* entry) {
    return declared != nullptr ? declared->find(entry->key) : nullptr;
  };
  std::vector<const Value::Entry*> entries;
  for (const Value::Entry& entry : table.entries()) entries.push_back(&entry);
  // `type` is not among a table's keys, and so comes first.
  std::ranges::stable_sort(entries, std::less<>(), key_of);

  std::string headed;
  for (const Value::Entry* entry : entries) {
    const schema::Key* key = key_of(entry);
    const std::string name = path + key_text(entry->key);
    if (!has_heading(key, entry->value, path.empty())) {
      out += assignment(*entry);
    } else if (key->type == schema::Type::Named && !entry->value.entries().empty()) {
      for (const auto& [own, item] : entry->value.entries()) {
        headed += join("\n[", name, ".", key_text(own), "]\n");
        write_table(item, key->tables.data(), join(name, ".", key_text(own), "."), headed);
      }
    } else if (entry->value.is(Kind::Table)) {
      headed += join("\n[", name, "]\n");
      const bool own_names = key->type != schema::Type::Table;
      write_table(entry->value, own_names ? nullptr : key->tables.data(), name + ".", headed);
    } else {
      for (const Value& item : entry->value.items()) {
        headed += join("\n[[", name, "]]\n");
        write_table(item, table_for(*key, item), name + ".", headed);
      }
    }
  }
  out += headed;
}

}  // namespace

std::string write_value(const Value& value) {
  std::string parts;
  switch (value.kind()) {
    case Kind::Flag:
      return value.flag() ? "true" : "false";
    case Kind::Number:
      return number_text(value.number());
    case Kind::List:
      for (const Value& item : value.items()) {
        parts += join(parts.empty() ? "" : ", ", write_value(item));
      }
      return join("[", parts, "]");
    case Kind::Table:
      for (const auto& [key, item] : value.entries()) {
        parts += join(parts.empty() ? " " : ", ", key_text(key), " = ", write_value(item));
      }
      return join("{", parts, " }");
    default:
      return string_text(value.text());
  }
}

}  // namespace virga::effect

std::string virga::write_effect(const Effect& effect) {
  std::string out;
  effect::write_table(effect.root, &schema::effect(), "", out);
  return out;
}
