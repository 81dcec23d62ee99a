// The cloud cover that a vertical drag changes.
#pragma once

#include <algorithm>
#include <optional>

#include "editor/model/project.hpp"

namespace virga::editor {

struct Cover {
  Path path{};  ///< A cloud layer's `amount`, or the default of the param that it names.
  double amount = 0;

  /// That of the selected layer, or else of the first clouds. Absent if it is an expression.
  static std::optional<Cover> of(const Project& project, const Path& selection);
  /// After a drag of `pixels` upwards.
  static double dragged(double amount, double pixels) {
    return std::clamp(amount + 0.001 * pixels, 0.0, 1.0);
  }
  Status set(Project& project, double to) const;
};

}  // namespace virga::editor
