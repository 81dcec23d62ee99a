// When a layer emits. Times here are local: from the start of the loop, or of the prewarm.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "particles/ticks.hpp"

namespace virga::particles {

struct Schedule {
  Ticks start = 0, stop = kNever;
  Ticks repeat = 0;  ///< 0: once.
  Ticks prewarm = 0;
  Ticks end = kNever;  ///< Of emission, or of the loop.
  bool loop = false;
  std::vector<Ticks> bursts;
  /// Each burst's place within a repeat, and its number, in order. `order_bursts` makes it.
  std::vector<std::pair<Ticks, std::size_t>> phases;
  std::optional<std::uint32_t> quota;
  bool streams = false;  ///< Whether either rate can be above 0.
  /// Where rates or counts depend on time, the count of births starts afresh this often, so that a
  /// seek has at most this much to replay. Otherwise 0.
  Ticks epoch = 0;

  /// The period with which all emission comes again, or 0.
  [[nodiscard]] Ticks period() const { return repeat != 0 || !loop ? repeat : end; }
  /// Whether a quota has to thin it evenly, so that its periods stay alike.
  [[nodiscard]] bool is_thinned() const { return quota && (loop || (repeat != 0 && epoch == 0)); }
  /// The instance's time at which local time is 0, as of `now`.
  [[nodiscard]] Ticks origin(Ticks now) const { return loop ? round_down(now, end) : -prewarm; }
  /// What `time` is in expressions, in seconds.
  [[nodiscard]] double clock(Ticks now) const { return to_seconds(loop ? now - origin(now) : now); }

  /// The ends of the cell that holds `now`, in a grid that starts afresh with each loop.
  [[nodiscard]] Ticks cell_start(Ticks now, Ticks cell) const {
    const Ticks first = loop ? origin(now) : 0;
    return first + round_down(now - first, cell);
  }
  [[nodiscard]] Ticks cell_end(Ticks now, Ticks cell) const {
    return std::min(cell_start(now, cell) + cell, loop ? origin(now) + end : kNever);
  }

  [[nodiscard]] bool flowing(Ticks time) const;
  /// How long the rates have been on before `time`.
  [[nodiscard]] Ticks time_on(Ticks time) const;
  /// How often a burst has fired before `time`.
  [[nodiscard]] std::int64_t times_fired(std::size_t burst, Ticks time) const;
  /// Calls `visit` with the number of each burst that fires at `time`, in the order of the file.
  template <class Visit>
  void each_burst_at(Ticks time, const Visit& visit) const {
    if (time >= end) return;
    const Ticks phase = phase_of(time);
    for (std::size_t i = first_from(phase); i < phases.size() && phases[i].first == phase; ++i) {
      if (bursts[phases[i].second] <= time) visit(phases[i].second);
    }
  }
  /// The next switch, burst, epoch or loop after `time`, or `kNever`.
  [[nodiscard]] Ticks next_event(Ticks time) const;

  /// How many periods and bursts come round in `life` seconds.
  [[nodiscard]] double repeats_within(double life) const {
    return period() != 0 ? life / to_seconds(period()) * static_cast<double>(bursts.size() + 1) : 0;
  }
  /// The most time that the rates are on within any `life` seconds.
  [[nodiscard]] double most_time_on(double life) const;
  /// The most particles that bursts of these counts make within any `life` seconds.
  [[nodiscard]] double most_from_bursts(std::span<const double> counts, double life) const;

  /// Follows any change to `bursts` or `repeat`.
  void order_bursts();

 private:
  [[nodiscard]] Ticks phase_of(Ticks time) const {
    return repeat != 0 ? time - round_down(time, repeat) : time;
  }
  /// The first of `phases` that is not before `phase`, or their number.
  [[nodiscard]] std::size_t first_from(Ticks phase) const;
  [[nodiscard]] Ticks next_burst(Ticks time) const;
};

}  // namespace virga::particles
