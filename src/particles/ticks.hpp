// Time as a whole number. A tick divides a frame at 24, 25, 30, 48, 50, 60, 90, 100, 120, 144 and
// 240 frames a second, so that adding up frames is exact however long an instance plays.
#pragma once

#include <cmath>
#include <cstdint>

namespace virga::particles {

using Ticks = std::int64_t;

inline constexpr Ticks kSecond = 705'600'000;
/// The fixed step of stepped layers, and the grid on which values that vary with time are sampled.
inline constexpr Ticks kStep = kSecond / 60;
inline constexpr Ticks kNever = Ticks{1} << 61;

inline Ticks to_ticks(double seconds) {
  // Not llround, which is a library call on a hot path.
  return static_cast<Ticks>(seconds * kSecond + std::copysign(0.5, seconds));
}
inline double to_seconds(Ticks ticks) { return static_cast<double>(ticks) / kSecond; }

/// The last multiple of `period` that is not after `time`.
constexpr Ticks round_down(Ticks time, Ticks period) {
  return time - (time % period + period) % period;
}

}  // namespace virga::particles
