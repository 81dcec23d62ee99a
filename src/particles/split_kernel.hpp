// A kernel in two parts, of which the first depends on nothing but a particle's id. See `Memo`.
#pragma once

#include "expr/kernel.hpp"

namespace virga::particles {

struct SplitKernel {
  /// Takes the salted id as `in::kIndex`, and has at most `kStateWords` outputs.
  expr::Kernel by_id;
  /// Takes those as its state, and has the outputs of the whole.
  expr::Kernel rest;

  /// For one run of a layer in closed form that has no parent and no pool.
  static SplitKernel of(const expr::Slice& slice);
};

}  // namespace virga::particles
