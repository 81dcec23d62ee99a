// A job made definite for one effect.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bake/bake.hpp"

namespace virga::bake {

struct Plan {
  Job job{};  ///< With a size and a frame rate that its form can hold.
  Form form = Form::Picture;
  Effect effect{};  ///< As it is to be played.
  apps::Framing view{};
  Color background{};

  double start = 0;  ///< The time of frame 0.
  double rate = 1;   ///< Frames in a second of the effect. A loop bends it to hold a whole number.
  int first = 0, count = 1;  ///< The frames to make.
  /// The length of a loop that has to be closed by a cross-fade.
  std::optional<double> faded_loop{};
  std::vector<std::string> notes{};

  /// When a frame starts to show, in whole milliseconds, so that rounding does not add up.
  [[nodiscard]] long long milliseconds(int frame) const;
};

Result<Plan> make_plan(const Effect& effect, const Job& job);

}  // namespace virga::bake
