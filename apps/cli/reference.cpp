#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "cli/commands.hpp"
#include "virga/schema.hpp"

namespace virga::cli {
namespace {

using schema::Key;
using schema::Stage;
using schema::Type;

constexpr std::string_view kIntroduction = R"(# Key reference

Every key of an effect file. `virga reference` prints this page from the schema, so change
`src/effect/keys` and run `build/bin/virga reference > docs/reference.md`.

A vector is `[x, y]` or `[x, y, z]`. A pair is one number for both, or `[x, y]`. A colour is
`"#rrggbb"`, `"#rrggbbaa"`, `[r, g, b]` or `[r, g, b, a]`. An expression in quotes may stand for any
of these, or for a number. When a key is read decides what its expression may use:

| Read | Meaning |
|---|---|
| at load | Once. Params stand for their defaults; in liquid and colliders, for their values as the instance starts. |
| on emission | For the emitter as a whole: params and `time`. |
| at birth | Once for each particle. Takes `{ min = …, max = … }`. |
| live | Throughout a particle's life. Takes `{ min = …, max = … }`. |
)";

std::string quoted(std::span<const std::string_view> names) {
  return fmt::format("`{}`", fmt::join(names, "`, `"));
}

std::string_view stage_name(Stage stage) {
  constexpr std::string_view kNames[] = {"at load", "on emission", "at birth", "live"};
  return kNames[static_cast<int>(stage)];
}

std::string type_name(const Key& key, Type type) {
  // clang-format off
  switch (type) {
    case Type::Flag: return "`true` or `false`";
    case Type::Text: return "text";
    case Type::Choice: return quoted(key.choices);
    case Type::Whole: return "whole number";
    case Type::Number: return "number";
    case Type::Vector: return "vector";
    case Type::Extent: return "vector, or one number for all three";
    case Type::Pair: return "pair";
    case Type::Color: return "colour";
    case Type::Rates: return "`[r, g, b]` or `[r, g, b, a]`";
    case Type::Stops: return fmt::format("`[[progress, {}], …]`", type_name(key, key.item));
    case Type::List: return "list, each a " + type_name(key, key.item);
    case Type::Blend: return quoted(key.choices) + ", or two [factors](#blend-factors)";
    case Type::Texture: return "path or [built-in](#built-in-textures)";
    case Type::Region: return "`[left, top, width, height]`";
    case Type::Points: return "`[[x, y], …]`";
    case Type::Names: return "name, or list of names";
    case Type::Textures: return "named paths or [built-ins](#built-in-textures)";
    case Type::Named: return "named tables";
    case Type::Params: case Type::Vars: return "named values";
    case Type::Table: return "table";
    case Type::Tables: return "list of tables";
  }
  // clang-format on
  return {};
}

std::string_view section_name(const Key& key) {
  return key.section.empty() ? key.name : key.section;
}

std::string link_to_section(const Key& key) {
  std::string anchor(section_name(key));
  std::ranges::replace(anchor, ' ', '-');
  return fmt::format("[{}](#{})", section_name(key), anchor);
}

std::string describe_value(const Key& key) {
  std::string text = type_name(key, key.type);
  if (!key.tables.empty()) text += "; see " + link_to_section(key);
  if (std::isfinite(key.min) && std::isfinite(key.max)) {
    text += key.min == key.max ? fmt::format(", {}", key.min)
                               : fmt::format(", {} to {}", key.min, key.max);
  } else if (std::isfinite(key.min)) {
    text += fmt::format(", {} or more", key.min);
  } else if (std::isfinite(key.max)) {
    text += fmt::format(", at most {}", key.max);
  }
  return text;
}

std::string describe_default(const Key& key) {
  if (key.required) return "required";
  return key.fallback.empty() ? "" : fmt::format("`{}`", key.fallback);
}

void print_keys(const schema::Table& table) {
  fmt::print("\n{}\n\n| Key | Value | Unit | Default | Read | Meaning |\n", table.help);
  fmt::print("|---|---|---|---|---|---|\n");
  for (const Key& key : table.keys) {
    fmt::print("| `{}` | {} | {} | {} | {} | {} |\n", key.name, describe_value(key), key.unit,
               describe_default(key), key.tables.empty() ? stage_name(key.stage) : "", key.help);
  }
}

/// A section for each key of `parent` that holds tables, followed by those of their own keys.
void print_sections(const schema::Table& parent, std::set<std::string_view>& printed) {
  for (const Key& key : parent.keys) {
    if (key.tables.empty() || !printed.insert(section_name(key)).second) continue;
    fmt::print("\n## `{}`\n", section_name(key));
    for (const schema::Table& table : key.tables) {
      if (key.tables.size() > 1) fmt::print("\n### `type = \"{}\"`\n", table.name);
      print_keys(table);
    }
    for (const schema::Table& table : key.tables) print_sections(table, printed);
  }
}

}  // namespace

Status reference() {
  fmt::print("{}\n## Top level\n", kIntroduction);
  print_keys(schema::effect());
  std::set<std::string_view> printed;
  print_sections(schema::effect(), printed);
  fmt::print("\n## Built-in textures\n\n{}\n", quoted(schema::builtin_textures()));
  fmt::print("\n## Blend factors\n\n{}\n", quoted(schema::blend_factors()));
  return {};
}

}  // namespace virga::cli
