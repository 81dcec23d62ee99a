// From the runtime's pool of particles, which it refills once a frame, to a layer's schedule, which
// knows no frames. The aim is the same number alive as the runtime has at 60 Hz.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "import/numbers.hpp"

namespace virga::importer {

/// The runtime's frame, in seconds.
inline constexpr double kStep = 1.0 / 60;

enum class Runtime : std::uint8_t {
  Cocos,     ///< Makes a frame's births together. Those that find the pool full wait.
  Starling,  ///< Spreads them over the frame. Those that find the pool full are lost.
};

/// Emits `capacity / life.mean` particles a second, while a slot is free.
struct Pool {
  double capacity = 0;
  Varied life{};  ///< Seconds. A draw of 0 or less counts as a birth, but is never seen.
  std::optional<double> duration{};  ///< Absent: endless. In Cocos2d-x its last frame is whole.
  Runtime runtime = Runtime::Cocos;
};

struct Burst {
  double time = 0, count = 0;
};

/// The layer keys of the same names, rounded for writing.
struct Births {
  Varied life{};
  double rate = 0, start = 0;
  std::optional<double> stop{}, quota{};
  std::vector<Burst> bursts{};

  [[nodiscard]] bool empty() const { return rate == 0 && bursts.empty(); }
};

Births plan_births(const Pool& pool);

}  // namespace virga::importer
