// The effect format as JSON Schema, draft 7. Taplo offers no key whose value is only a choice of
// schemas, and says little about a value that fits none, so alternatives are merged where they can
// be.
#include "virga/schema.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <functional>
#include <map>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/commands.hpp"

namespace virga::cli {
namespace {

using Json = nlohmann::json;

Json of_type(const char* type) { return {{"type", type}}; }

/// Each keyword bears on one type only, so schemas of different types can share an object.
Json either(Json first, const Json& second) {
  Json types = Json::array();
  for (const Json& type : first["type"]) types.push_back(type);
  for (const Json& type : second.at("type")) types.push_back(type);
  first.update(second);
  first["type"] = std::move(types);
  return first;
}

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

std::string in_any_case(std::span<const std::string_view> names) {
  std::string pattern;
  for (const std::string_view name : names) {
    if (!pattern.empty()) pattern += '|';
    for (const char c : name) {
      const auto upper = static_cast<char>(std::toupper(c));
      pattern += upper == c ? std::string{c} : std::string{'[', c, upper, ']'};
    }
  }
  return "^(" + pattern + ")$";
}

/// Editors offer the names from the first of `anyOf`, which its second keeps from binding.
Json suggesting(std::span<const std::string_view> names) {
  const Json offer{{"enum", Json::array_t(names.begin(), names.end())}};
  return {{"type", "string"}, {"anyOf", {offer, true}}, {"properties", Json::object()}};
}

Json one_of_names(std::span<const std::string_view> names) {
  Json choice = suggesting(names);
  choice["pattern"] = in_any_case(names);
  return choice;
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
    return either(std::move(value), range);
  }

  static Json numbers(const Key& key, int least, int most, bool or_one, double min, double max) {
    const Json one = scalar(min, max);
    return or_range(
        key, either(or_one ? one : of_type("string"), list_of(or_range(key, one), least, most)));
  }

  /// What the author names has no declared type: uniforms nest, and attributes may be curves.
  static Json free_value(const Key& key) {
    Json value{{"type", {"number", "string", "array"}}};
    if (key.name == "uniforms") value["type"].push_back("boolean");
    value = or_range(key, value);
    if (key.name != "attributes") return value;
    value.erase("required");
    value["properties"]["stops"] = of_type("array");
    return value;
  }

  Json table(const schema::Table& declared, bool has_tag) {
    Json keys = Json::object(), required = Json::array();
    if (has_tag) keys["type"] = one_of_names({&declared.name, 1});
    if (has_tag) keys["type"]["description"] = declared.help;
    if (has_tag) required.push_back("type");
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

  /// `if` checks the kind that `type` names. Taplo finds keys and help only through `anyOf`.
  Json tagged(const std::string& name, std::span<const schema::Table> kinds) {
    std::vector<std::string_view> names;
    Json offers = Json::array({true}), checks = Json::array();
    for (const schema::Table& kind : kinds) {
      const Json keys = define(fmt::format("{}_{}", name, kind.name), &kind.keys,
                               [&] { return table(kind, true); });
      const Json tag{{"type", {{"type", "string"}, {"pattern", in_any_case({&kind.name, 1})}}}};
      names.push_back(kind.name);
      offers.push_back(keys);
      checks.push_back({{"if", {{"properties", tag}, {"required", {"type"}}}}, {"then", keys}});
    }
    const Json tag{{"type", {{"type", "string"}, {"pattern", in_any_case(names)}}}};
    checks.push_back({{"properties", tag}, {"required", {"type"}}});
    // Beside `allOf`, Taplo would not offer the key itself.
    return {{"type", "object"},
            {"properties", Json::object()},
            {"anyOf", offers},
            {"if", true},
            {"then", {{"allOf", checks}}}};
  }

  Json inner(const Key& key) {
    if (key.tables.size() == 1) return table(key.tables[0], false);
    return tagged(std::string(key.section.empty() ? key.name : key.section), key.tables);
  }

  Json or_table(const Key& key, Json plain) {
    return key.tables.empty() ? plain : either(std::move(plain), inner(key));
  }

  Json value(const Key& key, Type type) {
    const Json texture = suggesting(schema::builtin_textures());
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
      case Type::Blend: return either(one_of_names(key.choices), list_of(one_of_names(schema::blend_factors()), 2, 2));
      case Type::Texture: return or_table(key, texture);
      case Type::Region: return list_of({{"type", "integer"}, {"minimum", 0}}, 4, 4);
      case Type::Points: return list_of(value(key, Type::Vector));
      case Type::Names: return either(of_type("string"), list_of(of_type("string")));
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
    if (key.name == "prewarm") result = either(result, of_type("boolean"));
    if (&key == schema::effect().find("params")->tables[0].find("value")) result = free_value(key);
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
