// Draws a plan's frames.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "bake/plan.hpp"
#include "common/canvas.hpp"
#include "common/stage.hpp"

namespace virga::bake {

/// A frame's bytes do not depend on which frames came before it.
class Studio {
 public:
  /// Both must outlive it.
  static Result<Studio> create(const Plan& plan, const Watch& watch);

  /// Quickest in rising order.
  Result<Image> frame(int number);

 private:
  /// One playing of the effect. A cross-fade has a second, one lap ahead.
  struct Take {
    apps::Stage stage;
    gl::Renderer renderer;
    std::optional<std::int64_t> ticks{};  ///< Absent until it has been sought.
  };

  Studio(const Plan& plan, const Watch& watch, apps::Canvas canvas);
  Status play_to(Take& take, double seconds);
  Result<Image> shoot(Take& take, double seconds);

  const Plan* plan_;
  const Watch* watch_;
  apps::Canvas canvas_;
  std::vector<Take> takes_;
};

}  // namespace virga::bake
