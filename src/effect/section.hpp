// An effect's tables, seen through the schema.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "effect/limits.hpp"
#include "virga/effect.hpp"
#include "virga/schema.hpp"

namespace virga::effect {

struct Field;

/// Keeps the first error. Reading goes on after one, with harmless values, so that only the caller
/// has to check.
class Problems {
 public:
  /// `outer` is that of the file which plays this one.
  explicit Problems(std::string file = {}, Problems* outer = nullptr)
      : file_(std::move(file)), outer_(outer) {}

  void add(int line, std::string message);
  /// For one in another file.
  void add(Error error) {
    if (!first_) first_ = std::move(error);
  }
  /// Counts towards one of the whole effect's totals. False once there is any error.
  bool spend(const Field& field, const limits::Total& total, double amount);
  explicit operator bool() const { return first_.has_value(); }
  [[nodiscard]] const Error& first() const { return *first_; }

 private:
  std::string file_;
  Problems* outer_;
  std::optional<Error> first_;
  std::array<double, limits::kTotals> spent_{};
};

/// Checks which keys are present, and all values that are not numeric.
void check_structure(const Value& root, Problems& problems);

/// Whether a `type` key picks among the tables of `key`.
bool is_typed(const schema::Key& key);
/// The declaration of a table that stands under `key`, or null if its `type` is unknown.
const schema::Table* table_for(const schema::Key& key, const Value& table);
/// The place of `text` among `choices`, in any letter case.
std::optional<std::size_t> find_choice(std::span<const std::string_view> choices,
                                       std::string_view text);

class Section;

/// One key of one table, given or not.
struct Field {
  const schema::Key* key = nullptr;
  const Value* given = nullptr;
  int line = 0;            ///< Its own, or else its table's.
  std::string_view owner;  ///< The type of its table, for messages; empty where that adds nothing.
  /// Names its random draws. It comes from the key's place, so that other edits leave it alone.
  std::uint64_t stream = 0;

  explicit operator bool() const { return given != nullptr; }
  /// The value, or else the schema's default.
  [[nodiscard]] const Value& value() const;
  /// "'rate' of drag".
  [[nodiscard]] std::string name() const;
  /// The chosen name, as the schema spells it.
  [[nodiscard]] std::string_view choice() const;
  [[nodiscard]] Section section() const;
  [[nodiscard]] std::vector<Section> sections() const;
  /// For a key of type `Named`.
  [[nodiscard]] std::vector<std::pair<std::string_view, Section>> named_sections() const;
};

/// A table that has passed `check_structure`.
class Section {
 public:
  Section(const Value& table, const schema::Table& declared, std::uint64_t stream = 0)
      : table_(&table), declared_(&declared), stream_(stream) {}

  Field operator[](std::string_view key) const;
  [[nodiscard]] std::string_view type() const { return declared_->name; }
  [[nodiscard]] const schema::Table& declared() const { return *declared_; }
  [[nodiscard]] int line() const { return table_->line(); }
  [[nodiscard]] std::uint64_t stream() const { return stream_; }
  /// The same table, with draws that do not depend on its place.
  [[nodiscard]] Section rooted() const { return {*table_, *declared_}; }

 private:
  const Value* table_;
  const schema::Table* declared_;
  std::uint64_t stream_;
};

}  // namespace virga::effect
