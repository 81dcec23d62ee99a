#include "world/sources.hpp"

#include <bit>
#include <set>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace virga::world {
namespace {

using Skipped = std::initializer_list<std::string_view>;

/// Digests are only compared within one run, so the platform's own, quicker hash will do.
std::uint64_t digest_of(std::string_view bytes) {
  return hash_with(bytes.size(), std::hash<std::string_view>()(bytes));
}

std::uint64_t digest_of(const Result<std::string>& file) {
  return file ? digest_of(std::string_view(*file)) : 0;
}

class Digest {
 public:
  void add(double number) { sum = hash_with(sum, std::bit_cast<std::uint64_t>(number)); }
  void add(std::string_view bytes) { sum = hash_with(sum, digest_of(bytes)); }
  void add(const std::vector<std::uint8_t>& bytes) {
    add(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
  }

  /// Leaves out the `skipped` keys of a table.
  void add_value(const Value* value, Skipped skipped = {}) {
    if (value == nullptr) return add(-1);
    add(static_cast<double>(value->kind()));
    add(value->number());
    add(value->text());
    note_words(value->text());
    for (const Value& item : value->items()) add_value(&item, skipped);
    for (const auto& [key, inner] : value->entries()) {
      if (std::ranges::count(skipped, key) > 0) continue;
      add(key);
      add_value(&inner);
    }
    add(-2);
  }

  std::uint64_t sum = 0;
  std::set<std::string_view> words;  ///< Those in all text so far.

 private:
  void note_words(std::string_view text) {
    constexpr std::string_view kLetters =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    for (std::size_t at = 0; (at = text.find_first_of(kLetters, at)) < text.size();) {
      const std::string_view word = text.substr(at, text.find_first_not_of(kLetters, at) - at);
      words.insert(word);
      at += word.size();
    }
  }
};

std::span<const Value::Entry> entries_under(const Value& table, std::string_view key) {
  const Value* found = table.find(key);
  return found != nullptr ? found->entries() : std::span<const Value::Entry>();
}

}  // namespace

Result<std::string> Sources::read(const FileReader& reader, const std::string& path) {
  Result<std::string> file = reader(path);
  // If it changes between two readings, the first makes it count as changed.
  digests_.try_emplace(path, digest_of(file));
  return file;
}

bool Sources::have_changed(const FileReader& reader) const {
  return std::ranges::any_of(
      digests_, [&](const auto& file) { return digest_of(reader(file.first)) != file.second; });
}

std::uint64_t digest_without_shaders(const Effect& effect) {
  Digest digest;
  digest.add_value(&effect.root, {"material"});
  for (const auto& [name, material] : entries_under(effect.root, "material")) {
    digest.add(name);
    digest.add_value(material.find("attributes"));
  }
  for (const auto& [name, image] : effect.images) {
    digest.add(name);
    digest.add(image.width);
    digest.add(image.rgba);
  }
  return digest.sum;
}

std::uint64_t digest_of_liquid(const Value& root, const Part& part, const Transform& place) {
  Digest digest{.sum = part.key, .words = {}};
  digest.add_value(root.find("substance"));
  digest.add_value(root.find("collider"), {"color"});
  auto plan = part.liquids->standard()->layers.begin();
  for (const Value& layer : root.find("layer")->items()) {
    if (!equal_ignoring_case(layer.find("type")->text(), "liquid")) continue;
    digest.add_value(&layer, {"name", "surface", "material"});
    digest.add(plan->defines && !plan->info.pool.empty());
    for (const MaskPlan& mask : plan->masks) digest.add(mask.pixels);
    ++plan;
  }
  // Only the vars and params that those keys use, directly or not.
  std::set<std::string_view> added;
  for (std::size_t before = 1; std::exchange(before, added.size()) != added.size();) {
    for (const auto& [name, value] : entries_under(root, "vars")) {
      if (digest.words.contains(name) && added.insert(name).second) digest.add_value(&value);
    }
  }
  for (const effect::Param& param : part.params) {
    if (!digest.words.contains(param.name)) continue;
    for (const double number : param.value) digest.add(number);
  }
  const auto& [at, turn, scale] = place;
  for (const float number : {at.x, at.y, turn.x, turn.y, turn.z, turn.w, scale}) digest.add(number);
  for (const Ticks time :
       {part.timing.liquid_start, part.timing.liquid_cut, part.liquids->standard()->end}) {
    digest.add(static_cast<double>(time));
  }
  return digest.sum;
}

}  // namespace virga::world
