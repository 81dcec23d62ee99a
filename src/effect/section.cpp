#include "effect/section.hpp"

#include <algorithm>
#include <cassert>
#include <map>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "effect/toml.hpp"

namespace virga::effect {
namespace {

using Fallbacks = std::map<std::string_view, Value>;

void parse_fallbacks(const schema::Table& table, Fallbacks& parsed) {
  for (const schema::Key& key : table.keys) {
    if (!parsed.contains(key.fallback)) parsed.emplace(key.fallback, *parse_value(key.fallback));
    for (const schema::Table& inner : key.tables) parse_fallbacks(inner, parsed);
  }
}

const Value& fallback_of(const schema::Key& key) {
  static const Fallbacks kParsed = [] {
    Fallbacks parsed{{"", Value()}};
    parse_fallbacks(schema::effect(), parsed);
    return parsed;
  }();
  return kParsed.find(key.fallback)->second;
}

}  // namespace

void Problems::add(int line, std::string message) {
  // Lists of the author's names, and toml++'s quotes, can be of any length.
  std::size_t end = 360;
  if (message.size() > end) {
    while (end > 0 && (message[end] & 0xc0) == 0x80) --end;  // Within UTF-8.
    message.replace(end, std::string::npos, "...");
  }
  if (!first_) first_ = Error{std::move(message), file_, line};
}

bool Problems::spend(const Field& field, const limits::Total& total, double amount) {
  Problems* whole = this;
  while (whole->outer_ != nullptr) whole = whole->outer_;
  whole->spent_[total.index] += amount;
  if (whole->spent_[total.index] > total.most) {
    add(field.line, join(field.name(), " takes the effect past the limit of ", total.what));
  }
  return !first_;
}

bool is_typed(const schema::Key& key) { return key.tables.size() > 1; }

const schema::Table* table_for(const schema::Key& key, const Value& table) {
  if (!is_typed(key)) return key.tables.data();
  const Value* type = table.find("type");
  const auto found = std::ranges::find_if(key.tables, [&](const schema::Table& declared) {
    return type != nullptr && equal_ignoring_case(declared.name, type->text());
  });
  return found == key.tables.end() ? nullptr : &*found;
}

std::optional<std::size_t> find_choice(std::span<const std::string_view> choices,
                                       std::string_view text) {
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (equal_ignoring_case(choices[i], text)) return i;
  }
  return std::nullopt;
}

const Value& Field::value() const { return given != nullptr ? *given : fallback_of(*key); }

std::string Field::name() const {
  return join(quote(key->name), owner.empty() ? "" : " of ", owner);
}

std::string_view Field::choice() const {
  return key->choices[find_choice(key->choices, value().text()).value_or(0)];
}

Section Field::section() const { return {value(), *table_for(*key, value()), stream}; }

std::vector<Section> Field::sections() const {
  // Each is named by its type and name, and by how many before it have the same.
  std::vector<Section> all;
  std::map<std::uint64_t, std::uint64_t> seen;
  for (const Value& item : value().items()) {
    const schema::Table& declared = *table_for(*key, item);
    const Value* name = item.find("name");
    const std::uint64_t kind =
        hash_with(hash_with(stream, declared.name), name != nullptr ? name->text() : "");
    all.emplace_back(item, declared, hash_with(kind, seen[kind]++));
  }
  return all;
}

std::vector<std::pair<std::string_view, Section>> Field::named_sections() const {
  std::vector<std::pair<std::string_view, Section>> all;
  for (const auto& [name, table] : value().entries()) {
    all.emplace_back(name, Section(table, key->tables[0], hash_with(stream, name)));
  }
  return all;
}

Field Section::operator[](std::string_view key) const {
  const Value* given = table_->find(key);
  const bool obvious = type() == "effect" || type() == "particles";
  assert(declared_->find(key) != nullptr);
  return {declared_->find(key), given, given != nullptr ? given->line() : line(),
          obvious ? "" : type(), hash_with(stream_, key)};
}

}  // namespace virga::effect
