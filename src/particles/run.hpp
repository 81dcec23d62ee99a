// Births at even intervals. However many there are, the host keeps and uploads only this.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "particles/ticks.hpp"

namespace virga::particles {

/// Counts of births are doubles, and a birth that is due exactly now must count as due.
inline double nudged(double count) { return count + 1e-9 + std::abs(count) * 1e-15; }
inline double round_up(double count) { return -std::floor(nudged(-count)); }

/// A particle's life, for one set of params.
struct Lives {
  static constexpr std::uint32_t kStrata = 16;

  double longest = 0;
  /// Under a quota, a line over the life's first draw: its value at 0, and at 1. In each of
  /// `kStrata` equal stretches of the draw, no life is longer than the line's higher end.
  double at_zero = 0, at_one = 0;

  [[nodiscard]] double longest_in(std::uint32_t stratum) const {
    return at_zero + (at_one - at_zero) * (stratum + (at_one > at_zero ? 1 : 0)) / kStrata;
  }
  bool operator==(const Lives&) const = default;
};

/// In a pool, a run's births open slots, and each slot then holds one life after another.
struct Pool {
  std::uint32_t slots = 0;  ///< From the id of a slot's life to that of its next. 0: not a pool.
  double shortest = 0;      ///< How long a life holds its slot, for a draw of 0,
  double span = 0;          ///< and how much longer for a draw of 1.
  Ticks closed = kNever;    ///< No life begins after this.

  [[nodiscard]] double mean() const { return shortest + span / 2; }
};

/// A stretch of unbroken emission, or a burst, which makes one ribbon.
struct Strand {
  std::uint32_t number = 0;
  Ticks begin = 0, end = kNever;
  std::uint32_t stamp = 0;  ///< At its end.
  bool burst = false;
};

struct Run {
  Ticks start = 0;
  Ticks origin = 0;  ///< When `time` was 0.
  double rate = 0;   ///< 0: all at `start`.
  double wait = 0;   ///< The first birth is this many intervals after `start`.
  double life = 0;   ///< No particle of it lives longer.
  std::uint64_t count = 0;
  std::uint64_t id = 0;      ///< Of the first.
  std::uint64_t serial = 0;  ///< Of the first, among all births that took place. Never repeats.
  std::uint32_t stamp = 0;   ///< The number of host inputs before it.
  std::uint32_t strata = 1;  ///< See `Thinning`.
  std::uint32_t strand = 0;  ///< See `Strand`.
  Pool pool{};
  std::optional<Lives> dealt{};  ///< For a burst whose lives are dealt from `Lives::kStrata`.

  [[nodiscard]] bool is_pool() const { return pool.slots != 0; }
  [[nodiscard]] double interval() const { return rate > 0 ? 1 / rate : 0; }
  /// The number, with a fraction, of a birth at `time`.
  [[nodiscard]] double number_at(Ticks time) const {
    return to_seconds(time - start) * rate - wait;
  }

  [[nodiscard]] double age_of(std::uint64_t birth, Ticks time) const {
    if (rate == 0) return to_seconds(time - start);
    return std::max(0.0, (number_at(time) - static_cast<double>(birth)) / rate);
  }

  /// How many are at least `age` old at `time`.
  [[nodiscard]] std::uint64_t reached(double age, Ticks time) const {
    if (rate == 0) return nudged(to_seconds(time - start)) >= age && time >= start ? count : 0;
    const double last = nudged(number_at(time)) - age * rate * (1 - 1e-15);
    return last < 0 ? 0 : std::min(count, static_cast<std::uint64_t>(last) + 1);
  }

  /// How many have certainly died, or left their slots for good.
  [[nodiscard]] std::uint64_t gone(Ticks time) const {
    if (!is_pool()) return reached(life, time);
    return to_seconds(time - pool.closed) >= life ? count : 0;
  }
};

}  // namespace virga::particles
