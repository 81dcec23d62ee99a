// Keys that vary with an instance's params and `time`, and that the host evaluates.
#pragma once

#include <span>

#include "effect/reader.hpp"

namespace virga::looks {

/// Its inputs are those of a particle layer.
using Formula = expr::Slice;

/// While it lasts, `reader` gives those names their meaning.
class FormulaScope {
 public:
  explicit FormulaScope(effect::Reader& reader, const effect::Field& layer_vars = {});
  FormulaScope(const FormulaScope&) = delete;
  FormulaScope& operator=(const FormulaScope&) = delete;
  ~FormulaScope();

  /// Of values that the reader gave in this scope.
  Formula formula(std::span<const expr::Expr> values);

 private:
  effect::Reader& reader_;
  expr::Graph graph_;
};

}  // namespace virga::looks
