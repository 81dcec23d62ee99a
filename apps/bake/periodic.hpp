// Rewrites expressions of `time` so that they end a loop where they began it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "virga/effect.hpp"

namespace virga::bake {

/// Whether `name` stands in `text` as a whole word.
bool has_name(std::string_view text, std::string_view name);

/// `sin`, `cos` and `fract` are sped up or slowed to the nearest whole number of turns. `noise`
/// passes from one stretch of itself to the one before.
class Periodic {
 public:
  /// `root` gains a var for each `random()` that a rewritten expression has to read twice.
  Periodic(Value& root, double seconds);

  /// What follows belongs to a layer with these vars, which may be null.
  void enter(Value* vars);

  /// Absent if it reads `time` in another way.
  std::optional<std::string> wrap(const std::string& expression);

 private:
  [[nodiscard]] Value* var(std::string_view name) const;
  [[nodiscard]] bool is_timed(const Value& value) const;
  /// With each var that reads `time` written out.
  std::optional<std::string> written_out(const Value& value);
  void name_draws(Value& value);
  std::string with_named_draws(std::string_view text);
  [[nodiscard]] std::string wrap_call(std::string_view function, std::string_view argument) const;

  Value* root_vars_ = nullptr;
  const Value* params_ = nullptr;
  Value* layer_vars_ = nullptr;
  double seconds_;
  int draws_ = 0;
};

}  // namespace virga::bake
