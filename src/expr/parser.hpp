// The expression language: GLSL's expressions, parsed straight into a graph.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "expr/math.hpp"
#include "virga/result.hpp"

namespace virga::expr {

/// What the names in an expression mean.
class Scope {
 public:
  Scope() = default;
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  virtual ~Scope() = default;

  virtual Result<Vec> lookup(std::string_view name) = 0;
  /// The next `random()`.
  virtual Result<Expr> random() = 0;
  /// `random(x)`, which is the same wherever `x` is.
  virtual Result<Expr> random_of(Expr x) = 0;
};

/// An error's message says what is wrong and at which character; the caller adds file and line.
Result<Vec> parse(std::string_view text, Scope& scope);

/// Whether `text` can be the name of a value.
bool is_name(std::string_view text);

}  // namespace virga::expr
