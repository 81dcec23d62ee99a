#include "editor/model/starters.hpp"

#include <algorithm>
#include <cmath>

namespace virga::editor {
namespace {

using schema::Type;

struct Starter {
  std::string_view table, toml;
};

// For a view 4 high, about the origin. A key that a table of this name lacks is passed over.
// clang-format off
constexpr Starter kStarters[] = {
  {"particles", R"({ name = "particles", dimensions = 2, rate = 60, life = { min = 1, max = 1.6 }, position = [0, -1], spread = 25, speed = { min = 0.8, max = 1.6 }, size = 0.2, color = "#ffb454", blend = "add", affector = [{ type = "color_over_life", stops = [[0, "#ffffff00"], [0.1, "#ffffff"], [1, "#ffffff00"]] }] })"},
  {"liquid", R"({ name = "liquid", spacing = 0.04, fill = [{ shape = { type = "circle", center = [0, 0.5], radius = 0.7 } }] })"},
  {"clouds", R"({ name = "clouds", amount = 0.5, sky = ["#2f6fcb", "#cfe4f7"] })"},
  {"sprite", R"({ name = "sprite", position = [0, 0], size = 1.5, texture = "soft" })"},
  {"collider", R"({ name = "collider", shape = { type = "chain", points = [[-1.6, 0.5], [-1.6, -1.5], [1.6, -1.5], [1.6, 0.5]] } })"},
  {"body", R"({ name = "body", shape = { type = "box", center = [0, 1], size = [0.4, 0.4] }, density = 0.5 })"},
  {"fill", R"({ shape = { type = "box", center = [0, 0], size = [1, 1] } })"},
  {"tap", "{ position = [0, 1.5], rate = 200 }"},
  {"reaction", R"({ a = "water", b = "lava", b_becomes = "stone" })"},
  {"cue", R"({ name = "cue" })"},
  {"burst", "{ time = 0, count = 50 }"},
  {"force", "{ acceleration = [0, -2] }"},
  {"fade", "{ rate = [0, 0, 0, -1] }"},
  {"color_over_life", R"({ stops = [[0, "#ffffff"], [1, "#ffffff00"]] })"},
  {"size_over_life", "{ stops = [[0, 0.3], [0.3, 1], [1, 0]] }"},
  {"scale", "{ rate = 0.2 }"},
  {"spin", "{ speed = { min = -90, max = 90 } }"},
  {"orbit", "{ speed = 90 }"},
  {"wander", "{ strength = 0.2 }"},
  {"kill", R"({ when = "position.y < -2" })"},
  {"box", "{ size = [1, 1] }"},
  {"circle", "{ radius = 0.5 }"},
  {"sphere", "{ radius = 0.5 }"},
  {"ring", "{ radius = 0.5, inner_radius = 0.4 }"},
  {"capsule", "{ from = [-0.5, 0], to = [0.5, 0], radius = 0.1 }"},
  {"polygon", "{ points = [[-0.5, -0.4], [0.5, -0.4], [0, 0.5]] }"},
  {"chain", "{ points = [[-1, 0.5], [-0.5, -0.5], [0.5, -0.5], [1, 0.5]] }"},
};
// clang-format on

bool is_length(const schema::Key& key) {
  return key.unit.starts_with("units") || key.unit == "m" || key.unit.starts_with("m/");
}

Value scaled(const Value& value, double factor) {
  if (value.is(Kind::Number)) {
    const double number = value.number() * factor;
    return number == 0 ? 0 : tidy(number, std::abs(number) / 10);
  }
  Value copy = value;
  for (Value& item : copy.items()) item = scaled(item, factor);
  for (const auto& [key, inner] : value.entries()) copy.set(key, scaled(inner, factor));
  return copy;
}

void shift(Value& point, const Setting& setting) {
  if (!vector_of(point)) return;
  point.items()[0] = tidy(point.items()[0].number() + setting.center.x, setting.height / 40);
  point.items()[1] = tidy(point.items()[1].number() + setting.center.y, setting.height / 40);
}

/// Brings a starter's lengths and places to the setting.
Value fitted(const Value& value, const schema::Key& key, const Setting& setting) {
  Value fit = value;
  if (key.type == Type::Tables && value.is(Kind::List)) {
    for (Value& item : fit.items()) item = fitted(item, key, setting);
  } else if (key.type == Type::Table || key.type == Type::Tables) {
    const schema::Table* table = declaration(key, value);
    for (const auto& [name, inner] : value.entries()) {
      const schema::Key* inner_key = table != nullptr ? table->find(name) : nullptr;
      if (inner_key != nullptr) fit.set(name, fitted(inner, *inner_key, setting));
    }
  } else if (is_length(key)) {
    fit = scaled(value, setting.height / 4);
    // Places that are not in metres are measured from their layer's `position`.
    const bool is_place = key.name == "center" || key.name == "from" || key.name == "to";
    if (key.name == "position" || (is_place && key.unit == "m")) shift(fit, setting);
    if (key.type == Type::Points && key.unit == "m") {
      for (Value& point : fit.items()) shift(point, setting);
    }
  }
  return fit;
}

}  // namespace

std::string starter_text() {
  const schema::Key& layers = *schema::effect().find("layer");
  const Value preview =
      Value::table({{"center", Value::list({0, 0})}, {"height", 4}, {"background", "#10131a"}});
  const Value layer = starter_table(layers, layers.tables[0], {});
  return write_effect(
      {.root =
           Value::table({{"format", 1}, {"preview", preview}, {"layer", Value::list({layer})}})});
}

bool names_a_file(const schema::Key& key) {
  return key.type == Type::Text && key.help.substr(0, key.help.find(',')).ends_with(" file");
}

std::vector<std::string> built_in_names(const schema::Key& key) {
  std::vector<std::string> names;
  for (std::size_t at = names_a_file(key) ? key.help.find('`') : key.help.npos;
       at != key.help.npos;) {
    const std::size_t end = std::min(key.help.find('`', at + 1), key.help.size());
    names.emplace_back(key.help.substr(at + 1, end - at - 1));
    at = key.help.find('`', end + 1);
  }
  return names;
}

const schema::Key* needed_file(const schema::Table& table) {
  const auto found = std::ranges::find_if(table.keys, [](const schema::Key& key) {
    return key.required && names_a_file(key) && built_in_names(key).empty();
  });
  return found == table.keys.end() ? nullptr : &*found;
}

schema::Key item_key(const schema::Key& key) {
  schema::Key item = key;
  item.type = key.type == Type::Points ? Type::Vector : key.item;
  item.fallback = {};
  return item;
}

Value starter_table(const schema::Key& key, const schema::Table& table, const Setting& setting) {
  Value made = Value::table({});
  if (is_typed(key)) made.set("type", std::string(table.name));
  const auto* starter = std::ranges::find(kStarters, table.name, &Starter::table);
  const Value given = starter != std::end(kStarters) ? *parse_value(starter->toml) : Value();
  for (const schema::Key& inner : table.keys) {
    if (const Value* value = given.find(inner.name)) {
      made.set(inner.name, fitted(*value, inner, setting));
    } else if (inner.required) {
      made.set(inner.name, starter_value(inner, setting));
    } else if (inner.name == "center" && inner.unit == "m") {
      made.set(inner.name, fitted(Value::list({0, 0}), inner, setting));
    }
  }
  return made;
}

Value starter_value(const schema::Key& key, const Setting& setting) {
  if (const Result<Value> fallback = parse_value(key.fallback)) return *fallback;
  const auto item = [&] { return starter_value(item_key(key), setting); };
  const double one = std::clamp(
      is_length(key) ? tidy(setting.height / 4, setting.height / 40) : 1.0, key.min, key.max);
  switch (key.type) {
    case Type::Flag:
      return false;
    case Type::Choice:
    case Type::Blend:
      return std::string(key.choices[0]);
    case Type::Whole:
    case Type::Number:
    case Type::Extent:
    case Type::Pair:
      return one;
    case Type::Vector:
      return Value::list({0, one});
    case Type::Color:
      return "#ffffff";
    case Type::Rates:
      return Value::list({0, 0, 0, 0});
    case Type::Stops:
      return Value::list({Value::list({0, item()}), Value::list({1, item()})});
    case Type::List:
      return Value::list({item()});
    case Type::Texture:
      return "soft";
    case Type::Region:
      return Value::list({0, 0, 16, 16});
    case Type::Points:
      return Value::list({Value::list({-one, 0}), Value::list({one, 0}), Value::list({0, one})});
    case Type::Table:
      return starter_table(key, key.tables[0], setting);
    case Type::Names:
    case Type::Tables:
      return Value::list({});
    case Type::Params:
    case Type::Vars:
    case Type::Textures:
    case Type::Named:
      return Value::table({});
    default:
      return built_in_names(key).empty() ? "" : built_in_names(key)[0];
  }
}

Value retyped(const Value& old, const schema::Key& key, const schema::Table& table,
              const Setting& setting) {
  Value made = starter_table(key, table, setting);
  const schema::Table* before = declaration(key, old);
  for (const auto& [name, value] : old.entries()) {
    const schema::Key* was = before != nullptr ? before->find(name) : nullptr;
    const schema::Key* now = table.find(name);
    if (was != nullptr && now != nullptr && was->type == now->type && was->unit == now->unit) {
      made.set(name, value);
    }
  }
  return made;
}

}  // namespace virga::editor
