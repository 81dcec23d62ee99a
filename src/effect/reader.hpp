// Reads a key's value, whether number, list, range or expression, into graph nodes.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "effect/params.hpp"
#include "effect/section.hpp"
#include "expr/math.hpp"

namespace virga::effect {

/// Gives each item of a key of type `List` as a field of its own, which lasts for the call.
void for_each_item(const Field& list, const std::function<void(const Field&)>& visit);

class Reader {
 public:
  /// What differs between instances and particles. Keys read at load need none of it.
  struct Sources {
    std::function<expr::Expr(const Param&, std::size_t component)> param;
    std::function<expr::Expr(std::uint64_t stream)> draw;
    expr::Expr seed;  ///< A word.
  };

  struct Stop {
    expr::Expr at;
    expr::Vec value;
  };

  Reader(Problems& problems, std::span<const Param> params)
      : problems_(problems), params_(params) {}

  Sources& sources() { return sources_; }
  /// Vars for all layers.
  void share_vars(const Field& vars) { vars_[1] = vars; }
  /// Starts on a layer: takes its `vars`, and forgets the built-in names.
  void begin_layer(const Field& vars, std::span<const std::string_view> built_in);
  /// Gives a built-in name its meaning in keys of `stage`, and of later stages that give it none.
  void bind(std::string_view name, schema::Stage stage, const expr::Vec& value);

  /// The value in the size of the key's type, kept within the key's range.
  expr::Vec read(const Field& field);
  /// The same, but only what is written out as a constant is held to the range.
  expr::Vec read_unclamped(const Field& field);
  expr::Expr number(const Field& field) { return read(field)[0]; }
  std::vector<Stop> stops(const Field& field);
  /// For a key of type `Points`.
  std::vector<expr::Vec> points(const Field& field);

  /// For a key that is read at load.
  double constant(const Field& field) { return number(field).value().value_or(0); }
  double constant_or(const Field& field, double absent) { return field ? constant(field) : absent; }

  /// The params whose values went into keys that are read at load.
  [[nodiscard]] const std::set<std::string_view>& baked_params() const { return baked_params_; }

  /// Reports errors in vars that no key has used.
  void check_vars();

  void fail(const Field& field, std::string_view cause);
  /// For an error in another file.
  void fail(Error error) { problems_.add(std::move(error)); }
  bool spend(const Field& field, const limits::Total& total, double amount) {
    return problems_.spend(field, total, amount);
  }
  /// For the graph of the keys that were read last.
  void spend_operations(std::size_t count);
  [[nodiscard]] bool failed() const { return static_cast<bool>(problems_); }

 private:
  class Names;
  struct Binding {
    std::string_view name;
    schema::Stage stage;
    expr::Vec value;
  };

  expr::Vec value_of(const Field& field, const Value& value, schema::Type type,
                     std::uint64_t stream);
  expr::Vec list_of(const Field& field, const Value& list, std::uint64_t stream);
  expr::Vec range_of(const Field& field, const Value& range, schema::Type type,
                     std::uint64_t stream);
  expr::Vec fitted(const Field& field, int line, expr::Vec value, schema::Type type);
  void check_range(const Field& field, int line, const expr::Vec& value, schema::Type type);
  [[nodiscard]] bool is_color(const Value& value) const;
  expr::Vec var(const Field& vars, const Value::Entry& entry, schema::Stage stage);

  Problems& problems_;
  std::span<const Param> params_;
  Sources sources_;
  std::array<Field, 2> vars_;  ///< The layer's, and the effect's.
  std::span<const std::string_view> built_in_;
  std::vector<Binding> bindings_;
  /// The vars that the present key has used. One that is still being read has no value.
  std::map<const Value::Entry*, std::optional<expr::Vec>> used_vars_;
  std::set<std::string_view> baked_params_;
  int var_depth_ = 0;
  int last_line_ = 0;
};

}  // namespace virga::effect
