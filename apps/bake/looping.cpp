#include "bake/looping.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "bake/periodic.hpp"
#include "common/rig.hpp"
#include "common/timeline.hpp"
#include "virga/schema.hpp"

namespace virga::bake {
namespace {

void erase_key(Value& table, std::string_view key) {
  std::vector<Value::Entry> entries(table.entries().begin(), table.entries().end());
  std::erase_if(entries, [&](const Value::Entry& entry) { return entry.key == key; });
  table = Value::table(std::move(entries));
}

/// Whether a key of this name holds a name, a choice, a path or GLSL, and so no expression.
bool is_plain_text(std::string_view key) {
  using enum schema::Type;
  std::vector<const schema::Table*> tables{&schema::effect()};
  bool found = key == "type";
  for (std::size_t i = 0; i < tables.size(); ++i) {
    for (const schema::Key& declared : tables[i]->keys) {
      for (const schema::Table& inner : declared.tables) {
        if (std::ranges::count(tables, &inner) == 0) tables.push_back(&inner);
      }
      if (declared.name != key) continue;
      const schema::Type type = declared.type == List ? declared.item : declared.type;
      constexpr schema::Type kWords[] = {Text, Choice, Blend, Texture, Textures, Names};
      if (std::ranges::count(kWords, type) == 0) return false;
      found = true;
    }
  }
  return found;
}

/// Makes every expression under `value` periodic. Returns what stands in the way, if anything.
std::string wrap_expressions(Value& value, const std::string& key, Periodic& periodic) {
  if (value.is(Value::Kind::Text)) {
    std::optional<std::string> wrapped = periodic.wrap(value.text());
    if (!wrapped) return fmt::format("'{}' on line {} runs on with time", key, value.line());
    if (*wrapped != value.text()) value = *std::move(wrapped);
  }
  for (Value& item : value.items()) {
    if (std::string why = wrap_expressions(item, key, periodic); !why.empty()) return why;
  }
  for (const Value::Entry& entry : value.entries()) {
    // A var counts where it is used.
    if (entry.key == "vars" || is_plain_text(entry.key)) continue;
    if (std::string why = wrap_expressions(*value.find(entry.key), entry.key, periodic);
        !why.empty()) {
      return why;
    }
  }
  return {};
}

bool reads_the_clock(const Effect& effect, const Value& material) {
  return std::ranges::any_of(material.entries(), [&](const Value::Entry& entry) {
    if (entry.key != "fragment" && entry.key != "vertex") {
      return has_name(entry.value.text(), "u_time");
    }
    const auto source = read_file(texture_file(effect, entry.value.text()).value_or(""));
    return source && has_name(*source, "u_time");
  });
}

/// Keeps a stream unbroken, and what ended with the effect as short as it was.
std::string fit_schedule(Value& layer, const EffectInfo& info, double seconds) {
  erase_key(layer, "prewarm");
  if (layer.find("stop") == nullptr && layer.find("repeat") == nullptr) {
    if (!info.duration) erase_key(layer, "start");
    if (info.duration && !info.loop && *info.duration < seconds && layer.find("rate") != nullptr) {
      layer.set("stop", *info.duration);
    }
  }
  // A repeat is rounded to a whole number in each lap.
  double needed = std::max(apps::number_at(layer, "start").value_or(0),
                           apps::number_at(layer, "repeat").value_or(0) / 1.5);
  if (const Value* bursts = layer.find("bursts")) {
    for (const Value& burst : bursts->items()) {
      needed = std::max(needed, apps::number_at(burst, "time").value_or(0));
    }
  }
  return needed < seconds ? "" : "has a schedule that is longer than the loop";
}

std::string make_periodic(Effect& effect, const EffectInfo& info, double seconds) {
  Value& root = effect.root;
  root.set("duration", seconds);
  root.set("loop", true);
  Periodic periodic(root, seconds);
  const Value materials = root.find("material") != nullptr ? *root.find("material") : Value();
  std::set<std::string> rewritten;
  for (std::size_t i = 0; i < info.layers.size(); ++i) {
    if (info.layers[i].type == LayerType::Liquid) continue;
    Value& layer = apps::table_of(effect, info.layers[i]);
    if (apps::plays_a_file(layer)) {
      return fmt::format("the layer '{}' comes from another file", info.layers[i].name);
    }
    periodic.enter(layer.find("vars"));
    std::string why = wrap_expressions(layer, "layer", periodic);
    if (!why.empty()) return why;
    if (info.layers[i].type == LayerType::Particles) why = fit_schedule(layer, info, seconds);
    if (!why.empty()) return fmt::format("the layer '{}' {}", info.layers[i].name, why);

    const Value* name = layer.find("material");
    if (name == nullptr) continue;
    Value material = *materials.find(name->text());
    if (reads_the_clock(effect, material)) {
      return fmt::format("the material '{}' reads u_time", name->text());
    }
    why = wrap_expressions(material, "material", periodic);
    if (!why.empty()) return why;
    Value& shared = *root.find("material")->find(name->text());
    if (!rewritten.insert(name->text()).second && !(shared == material)) {
      return fmt::format("the material '{}' reads time differently in each layer", name->text());
    }
    shared = std::move(material);
  }
  if (Value* colliders = root.find("collider")) {
    periodic.enter(nullptr);
    const Value before = *colliders;
    std::string why = wrap_expressions(*colliders, "collider", periodic);
    if (!why.empty()) return why;
    if (apps::Rig::is_needed(info) && !(before == *colliders)) return "a collider moves liquid";
  }
  return {};
}

}  // namespace

Loop looped(const Effect& effect, const EffectInfo& info, double seconds) {
  const std::string played = apps::Rig::is_needed(info) ? "liquid and bodies never repeat" : "";
  if (info.loop && info.duration == seconds) return {effect, played};

  Effect changed = effect;
  std::string why = make_periodic(changed, info, seconds);
  if (why.empty()) {
    if (const auto loaded = World().load(changed); !loaded) why = loaded.error().message;
  }
  if (why.empty()) return {std::move(changed), played};
  return {std::nullopt, played.empty() ? why : played};
}

}  // namespace virga::bake
