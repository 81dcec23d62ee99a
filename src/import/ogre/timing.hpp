// When an emitter emits. Ogre switches it on and off at whole steps, which short times show.
#pragma once

#include <string>

#include "import/layer.hpp"
#include "import/ogre/system.hpp"

namespace virga::importer::ogre {

/// Below this many, one particle more or less shows.
inline constexpr double kFewAlive = 50;

/// Seconds, rounded up to one or more whole steps.
double whole_steps(double seconds, double step);

/// An emitter's turns of being on and off.
struct Cycle {
  /// A burst is taken to last `burst_length`.
  Cycle(const Source& source, double system_step, double burst_length);

  double step;
  bool burst, endless, repeats;
  double rate;     ///< While it is on.
  Varied on, off;  ///< As drawn, before they are rounded up.
  double mean_on, longest_on, mean_off;
  double period;

  [[nodiscard]] bool on_varies() const {
    return !endless && whole_steps(on.low(), step) != longest_on;
  }
  [[nodiscard]] bool off_varies() const {
    return repeats && whole_steps(off.low(), step) != whole_steps(off.high(), step);
  }
};

/// How long particles are seen, where that differs enough from their `time_to_live` to show.
Varied life_seen(const Source& source, double step);

/// An expression that is 1 while an emitter is on, and else 0. `clock` names the time for which it
/// has run, and `key` is an expression that tells it from other emitters. A `fuse` starts it off.
std::string is_on(Layer& layer, const Cycle& cycle, const std::string& clock,
                  const std::string& key, bool fuse);

/// The schedule of an emitter that runs by itself, the `index`th of its system.
void add_schedule(Layer& layer, const Source& source, double step, std::size_t index);

}  // namespace virga::importer::ogre
