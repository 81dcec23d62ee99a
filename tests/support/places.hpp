// Every table of the schema as a place in an effect, and values for its keys.
#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "base/hash.hpp"
#include "effect/toml.hpp"
#include "virga/schema.hpp"

namespace virga::test {

/// The way to a table from the top level.
using Place = std::vector<std::pair<const schema::Key*, const schema::Table*>>;

inline const schema::Table& table_at(const Place& place) {
  return place.empty() ? schema::effect() : *place.back().second;
}

inline std::vector<Place> places_below(const Place& place = {}) {
  std::vector<Place> all{place};
  for (const schema::Key& key : table_at(place).keys) {
    if (key.type == schema::Type::List) continue;
    for (const schema::Table& table : key.tables) {
      Place inner = place;
      inner.emplace_back(&key, &table);
      for (Place& below : places_below(inner)) all.push_back(std::move(below));
    }
  }
  return all;
}

/// "layer:particles/affector:drag/".
inline std::string name_of(const Place& place) {
  std::string name;
  for (const auto& [key, table] : place) {
    name.append(key->name).append(key->tables.size() > 1 ? ":" : "");
    name.append(key->tables.size() > 1 ? table->name : "").append("/");
  }
  return name;
}

/// A value of the key's type, made of `x` and `y`. `None` for a key that takes no number.
inline Value made_of(const schema::Key& key, const Value& x, const Value& y) {
  using enum schema::Type;
  const bool holds_items = key.type == Stops || key.type == List;
  Value one;
  switch (holds_items ? key.item : key.type) {
    case Whole:
    case Number:
      one = x;
      break;
    case Vector:
    case Extent:
    case Pair:
      one = Value::list({x, y});
      break;
    case Color:
    case Rates:
      one = Value::list({x, y, x, y});
      break;
    case Region:
      return Value::list({x, y, 1, 1});
    case Points:
      return Value::list({Value::list({0, 0}), Value::list({x, -0.1}), Value::list({0.1, y})});
    case Params:
    case Vars:
      return Value::table({{"own", x}});
    default:
      return {};
  }
  if (key.type == Stops) return Value::list({Value::list({0, one}), Value::list({1, one})});
  return key.type == List ? Value::list({one, one}) : one;
}

/// Adds the keys of a TOML table that `table` lacks.
inline void add_keys(Value& table, const std::string& toml) {
  const Result<Value> parsed = effect::parse_value("{" + toml + "}");
  for (const auto& [key, value] : parsed->entries()) {
    if (table.find(key) == nullptr) table.set(key, value);
  }
}

/// A table that loads, and makes something happen. It may name inner.toml.
inline Value working(const schema::Key& key, const schema::Table& declared) {
  static const std::map<std::string_view, std::string> kKeys{
      {"particles", "rate = 200, speed = 1, spread = 60"},
      {"liquid",
       "spacing = 0.2, fill = [{ shape = { type = 'box' }, color = '#fff' }], "
       "tap = [{ position = [0, 1], rate = 60, substance = 'oil' }]"},
      {"sprite", "size = 1"},
      {"effect", "path = 'inner.toml'"},
      {"color_over_life", "stops = [[0, '#fff']]"},
      {"set", "rotation = 1"},
      {"kill", "shape = { type = 'plane' }"},
      {"mesh", "model = 'cube'"},
      {"texture", "image = 'square'"},
      {"image", "image = 'square'"},
      {"sampler", "texture = 'square'"},
      {"parent", "layer = 'first', on = 'path'"},
      {"reaction", "a = 'water', b = 'oil'"},
      {"cue", "name = 'cue'"},
      {"capsule", "to = [1, 0]"},
      {"material", "fragment_source = 'uniform float own; void main() {}'"},
  };
  Value table = Value::table({});
  if (key.tables.size() > 1) table.set("type", std::string(declared.name));
  if (kKeys.contains(declared.name)) add_keys(table, kKeys.at(declared.name));
  for (const schema::Key& inner : declared.keys) {
    if (!inner.required || table.find(inner.name) != nullptr) continue;
    table.set(inner.name,
              inner.tables.empty() ? made_of(inner, 1, 1) : working(inner, inner.tables[0]));
  }
  return table;
}

/// The table at `place`, which is added where it is missing.
inline Value& reach(Value& root, const Place& place) {
  using schema::Type;
  Value* at = &root;
  for (const auto& [key, declared] : place) {
    const auto fits = [&key = key, &declared = declared](const Value* table) {
      if (table == nullptr || !table->is(Value::Kind::Table)) return false;
      const Value* type = table->find("type");
      return key->tables.size() == 1 || (type != nullptr && type->text() == declared->name);
    };
    std::string_view name = key->name;
    if (key->type != Type::Table && key->type != Type::Texture) {
      if (at->find(name) == nullptr) at->set(name, {});
      at = at->find(name);
      name = key->type == Type::Textures ? "u_texture" : "own";
    }
    if (key->type == Type::Tables) {
      if (at->items().empty() || !fits(&at->items().back())) at->push(working(*key, *declared));
      at = &at->items().back();
    } else {
      if (!fits(at->find(name))) at->set(name, working(*key, *declared));
      at = at->find(name);
    }
  }
  return *at;
}

/// Changes effects at random, by the schema alone.
class Tinkerer {
 public:
  /// If `wild`, numbers are often extreme.
  Tinkerer(std::uint64_t seed, bool wild) : state_(scramble(seed)), wild_(wild) {}

  std::size_t below(std::size_t n) { return scramble(++state_) % n; }

  /// Sets one key, in a place whose name starts with `within`. The effect may then be faulty.
  void change(Value& root, const std::string& within = {}) {
    static const std::vector<Place> kPlaces = places_below();
    const Place* place = nullptr;
    while (place == nullptr || !name_of(*place).starts_with(within)) {
      place = &kPlaces[below(kPlaces.size())];
    }
    // Outer tables have most of the keys.
    Place chosen = *place;
    while (chosen.size() > (within.empty() ? 0u : 1u) && below(3) == 0) chosen.pop_back();
    const schema::Key& key = table_at(chosen).keys[below(table_at(chosen).keys.size())];
    Value& table = reach(root, chosen);
    if (const Value value = value_for(key); !value.is(Value::Kind::None))
      table.set(key.name, value);
  }

 private:
  Value number(const schema::Key& key) {
    constexpr double kWild[] = {0, -1, 1e-30, 1e-7, 1e-3, 255, 1e4, 1e7, 1e12, 1e30, -1e9, -1e30};
    if (wild_ && below(2) == 0) {
      const double x = kWild[below(std::size(kWild))];
      if (below(4) > 0) return std::clamp(x, key.min, key.max);
      constexpr const char* kForms[] = {" * time",     " / time",
                                        " * 1e30 * k", " / (k - 1)",
                                        " * random()", " * (1e30 * k * 1e30 - k * 1e30 * 1e30)"};
      return effect::write_value(x) + kForms[below(std::size(kForms))];
    }
    const double lo = std::max(key.min, -2.0), hi = std::min(key.max, lo + 4);
    const double x = lo + (hi - lo) * static_cast<double>(1 + below(63)) / 64;
    if (key.type == schema::Type::Whole) return static_cast<int>(std::lround(x));
    const bool is_color = key.type == schema::Type::Color || key.item == schema::Type::Color;
    const double plain = is_color ? (x - lo) / (hi - lo) : x;
    // In the order of the stages that may use them.
    constexpr const char* kFactors[] = {" * k", " * (0.7 + 0.3 * sin(2 * time))", " * random()",
                                        " * (1 - progress * progress)"};
    if (below(3) > 0) return plain;
    return effect::write_value(plain) + kFactors[below(static_cast<std::size_t>(key.stage) + 1)];
  }

  Value value_for(const schema::Key& key) {
    if (key.type == schema::Type::Flag) return below(2) == 0;
    if (!key.choices.empty()) return std::string(key.choices[below(key.choices.size())]);
    const Value x = number(key), y = number(key);
    if (key.stage < schema::Stage::Birth || below(5) > 0) return made_of(key, x, y);
    const Value low = made_of(key, x, y);
    if (low.is(Value::Kind::None)) return {};
    return Value::table({{"min", low}, {"max", made_of(key, y, number(key))}});
  }

  std::uint64_t state_;
  bool wild_;
};

}  // namespace virga::test
