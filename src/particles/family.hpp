// Sub-emitters in the graph.
#pragma once

#include <optional>

#include "particles/builder.hpp"

namespace virga::particles {

/// A parent as it was when its child was set off, in the child's frame.
struct Parent {
  Vec velocity{0, 0, 0}, color{1, 1, 1, 1};
};

/// Who a candidate of a sub-emitter is, and what it has from its ancestors.
struct Heritage {
  Lineage lineage{};
  std::optional<Parent> parent{};
};

/// Builds the rules of the layer's ancestors, each up to the moment at which it has the next, and
/// leaves the reader ready for the layer's own.
Heritage trace(const effect::Section& layer, const Context& context, const Kin& kin,
               LayerGraph& into);

/// Sets all values at birth.
void give_birth(Builder& b, const Heritage& heritage);

// reporting.cpp
/// Sets the outputs of a `Report`. `at_birth` are the values from `give_birth`.
void write_report(Builder& b, const Values& at_birth, std::span<const effect::Section> affectors);

}  // namespace virga::particles
