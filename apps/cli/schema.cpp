// The effect format as JSON Schema, draft 7, which is the latest that Taplo reads.
#include "virga/schema.hpp"

#include <fmt/core.h>

#include <cctype>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "cli/commands.hpp"

namespace virga::cli {
namespace {

using Json = nlohmann::json;

Json of_type(const char* type) { return {{"type", type}}; }

Json any_of(Json::array_t options) { return {{"anyOf", std::move(options)}}; }

Json list_of(Json item, int least = 0, int most = 0) {
  Json list{{"type", "array"}, {"items", std::move(item)}};
  if (least > 0) list["minItems"] = least;
  if (most > 0) list["maxItems"] = most;
  return list;
}

Json named(Json value) {
  return {{"type", "object"},
          {"propertyNames", {{"pattern", "^[A-Za-z_][A-Za-z0-9_]*$"}}},
          {"additionalProperties", std::move(value)}};
}

Json json_number(double number) {
  const bool whole = number == std::floor(number) && std::abs(number) <= 0x1p53;
  return whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

/// Editors offer what is in `enum`, and the pattern lets any letter case pass.
Json one_of_names(std::span<const std::string_view> names) {
  std::string pattern;
  for (const std::string_view name : names) {
    if (!pattern.empty()) pattern += '|';
    for (const char c : name) {
      const auto upper = static_cast<char>(std::toupper(c));
      pattern += upper == c ? std::string{c} : std::string{'[', c, upper, ']'};
    }
  }
  return any_of({{{"enum", Json::array_t(names.begin(), names.end())}},
                 {{"type", "string"}, {"pattern", "^(" + pattern + ")$"}}});
}

/// A number within its bounds, or an expression.
Json scalar(double min, double max, bool whole = false) {
  Json number{{"type", {whole ? "integer" : "number", "string"}}};
  if (std::isfinite(min)) number["minimum"] = json_number(min);
  if (std::isfinite(max)) number["maximum"] = json_number(max);
  return number;
}

class SchemaWriter {
 public:
  Json document() {
    Json root = table(schema::effect(), false);
    root["$schema"] = "http://json-schema.org/draft-07/schema#";
    root["title"] = "Virga effect";
    root["definitions"] = definitions_;
    return root;
  }

 private:
  using Key = schema::Key;
  using Type = schema::Type;

  /// Makes a definition once, under a name of its own, and refers to it.
  Json define(std::string name, const void* identity, const std::function<Json()>& make) {
    auto [known, is_new] = names_.try_emplace(identity);
    if (is_new) {
      std::ranges::replace(name, ' ', '_');
      known->second = name;
      for (int n = 2; definitions_.contains(known->second); ++n)
        known->second = name + std::to_string(n);
      definitions_[known->second] = true;
      Json made = make();
      definitions_[known->second] = std::move(made);
    }
    return {{"$ref", "#/definitions/" + known->second}};
  }

  /// A key that each particle reads may be a range, and so may each of its components.
  static Json or_range(const Key& key, Json value) {
    if (key.stage < schema::Stage::Birth) return value;
    const Json range{{"type", "object"},
                     {"properties", {{"min", value}, {"max", value}}},
                     {"required", {"min", "max"}},
                     {"additionalProperties", false}};
    return any_of({std::move(value), range});
  }

  static Json numbers(const Key& key, int least, int most, bool or_one, double min, double max) {
    const Json one = scalar(min, max);
    return or_range(
        key, any_of({or_one ? one : of_type("string"), list_of(or_range(key, one), least, most)}));
  }

  /// What the author names has no declared type: uniforms nest, and attributes may be curves.
  static Json free_value(const Key& key) {
    Json value{{"type", {"number", "string", "array"}}};
    if (key.name == "uniforms") value["type"].push_back("boolean");
    if (key.name != "attributes") return or_range(key, value);
    return any_of({or_range(key, value), {{"type", "object"}, {"required", {"stops"}}}});
  }

  Json table(const schema::Table& declared, bool tagged) {
    Json keys = Json::object(), required = Json::array();
    if (tagged) keys["type"] = one_of_names({&declared.name, 1});
    if (tagged) keys["type"]["description"] = declared.help;
    if (tagged) required.push_back("type");
    for (const Key& key : declared.keys) {
      keys[std::string(key.name)] = described(key);
      if (key.required) required.push_back(key.name);
    }
    Json result{{"type", "object"},
                {"description", declared.help},
                {"properties", keys},
                {"additionalProperties", false}};
    if (!required.empty()) result["required"] = required;
    return result;
  }

  /// Taplo finds completions and help through `anyOf`, but not through `if`.
  Json inner(const Key& key) {
    const std::string name(key.section.empty() ? key.name : key.section);
    return define(name, key.tables.data(), [&] {
      if (key.tables.size() == 1) return table(key.tables[0], false);
      Json::array_t kinds;
      for (const schema::Table& kind : key.tables) kinds.push_back(table(kind, true));
      return any_of(std::move(kinds));
    });
  }

  Json or_table(const Key& key, Json plain) {
    return key.tables.empty() ? plain : any_of({std::move(plain), inner(key)});
  }

  Json value(const Key& key, Type type) {
    const Json texture{{"type", "string"},
                       {"examples", Json::array_t(schema::builtin_textures().begin(),
                                                  schema::builtin_textures().end())}};
    // clang-format off
    switch (type) {
      case Type::Flag: return of_type("boolean");
      case Type::Text: return of_type("string");
      case Type::Choice: return one_of_names(key.choices);
      case Type::Whole: return or_range(key, scalar(key.min, key.max, true));
      case Type::Number: return or_range(key, scalar(key.min, key.max));
      case Type::Vector: return numbers(key, 2, 3, false, key.min, key.max);
      case Type::Extent: return numbers(key, 1, 3, true, key.min, key.max);
      case Type::Pair: return numbers(key, 1, 2, true, key.min, key.max);
      case Type::Color: return numbers(key, 3, 4, false, 0, 1);
      case Type::Rates: return numbers(key, 3, 4, false, key.min, key.max);
      case Type::Stops: return list_of(list_of(Json::array({or_range(key, scalar(0, 1)), value(key, key.item)}), 2, 2), 1);
      case Type::List: return list_of(value(key, key.item));
      case Type::Blend: return any_of({one_of_names(key.choices), list_of(one_of_names(schema::blend_factors()), 2, 2)});
      case Type::Texture: return or_table(key, texture);
      case Type::Region: return list_of({{"type", "integer"}, {"minimum", 0}}, 4, 4);
      case Type::Points: return list_of(value(key, Type::Vector));
      case Type::Names: return any_of({of_type("string"), list_of(of_type("string"))});
      case Type::Params: return named(or_table(key, free_value(key)));
      case Type::Vars: return named(free_value(key));
      case Type::Textures: return named(or_table(key, texture));
      case Type::Table: return inner(key);
      case Type::Tables: return list_of(inner(key));
      case Type::Named: return named(inner(key));
    }
    // clang-format on
    return false;
  }

  Json described(const Key& key) {
    Json result = value(key, key.type);
    // Two keys take more than their type says.
    if (key.name == "prewarm") result = any_of({result, of_type("boolean")});
    if (&key == schema::effect().find("params")->tables[0].find("value")) result = free_value(key);
    // Draft 7 ignores whatever stands beside a reference.
    if (result.contains("$ref")) result = {{"allOf", Json::array({result})}};
    result["description"] =
        key.unit.empty() ? std::string(key.help) : fmt::format("{} Unit: {}.", key.help, key.unit);
    // Numbers, text and lists are written alike in TOML and JSON.
    if (Json fallback = Json::parse(key.fallback, nullptr, false); !fallback.is_discarded()) {
      result["default"] = std::move(fallback);
    }
    return result;
  }

  Json definitions_ = Json::object();
  std::map<const void*, std::string> names_;
};

}  // namespace

Status print_schema() {
  fmt::print("{}\n", SchemaWriter().document().dump(1));
  return {};
}

}  // namespace virga::cli
