#include "particles/schedule.hpp"

#include <algorithm>

namespace virga::particles {
namespace {

/// The first of `first`, `first + period`, ... that is after `time`.
Ticks next_after(Ticks time, Ticks first, Ticks period) {
  if (first > time) return first;
  return period == 0 ? kNever : first + round_down(time - first, period) + period;
}

/// How many of them are before `time`.
std::int64_t count_before(Ticks time, Ticks first, Ticks period) {
  if (first >= time) return 0;
  return period == 0 ? 1 : (time - first - 1) / period + 1;
}

/// `life` in ticks. A repeat that was rounded to fit a loop cuts its last turn a little short.
Ticks window_of(const Schedule& schedule, double life) {
  const bool uneven = schedule.loop && schedule.end % schedule.period() != 0;
  const Ticks window = to_ticks(life);
  return uneven ? window + (window / schedule.end + 1) * (schedule.end / schedule.repeat + 1)
                : window;
}

}  // namespace

bool Schedule::flowing(Ticks time) const { return time_on(time + 1) > time_on(time); }

Ticks Schedule::time_on(Ticks time) const {
  const Ticks since = std::min(time, end) - start;
  if (since <= 0 || !streams) return 0;
  if (repeat == 0) return std::min(since, stop - start);
  const Ticks width = std::min(stop - start, repeat);
  return since / repeat * width + std::min(since % repeat, width);
}

std::int64_t Schedule::times_fired(std::size_t burst, Ticks time) const {
  return count_before(std::min(time, end), bursts[burst], repeat);
}

void Schedule::order_bursts() {
  phases.clear();
  for (std::size_t i = 0; i < bursts.size(); ++i) {
    const std::pair entry(phase_of(bursts[i]), i);
    phases.insert(std::ranges::upper_bound(phases, entry), entry);
  }
}

std::size_t Schedule::first_from(Ticks phase) const {
  const auto found = std::ranges::lower_bound(phases, std::pair(phase, std::size_t{0}));
  return static_cast<std::size_t>(found - phases.begin());
}

Ticks Schedule::next_burst(Ticks time) const {
  Ticks next = kNever;
  const std::size_t first = first_from(phase_of(time + 1));
  for (std::size_t i = 0; i < phases.size(); ++i) {
    const Ticks burst = bursts[phases[(first + i) % phases.size()].second];
    next = std::min(next, next_after(time, burst, repeat));
    // One that is still more than a repeat away lets those behind it go first.
    if (repeat == 0 || burst - time <= repeat) break;
  }
  return next;
}

Ticks Schedule::next_event(Ticks time) const {
  Ticks next = next_burst(time);
  if (streams) {
    const Ticks again = stop - start < repeat ? repeat : 0;
    next = std::min(next, next_after(time, start, again));
    if (again != 0 || repeat == 0) next = std::min(next, next_after(time, stop, again));
  }
  const bool idle = next >= end && !flowing(time);
  if (idle && !loop) return kNever;
  return std::min({next, end, epoch != 0 ? next_after(time, 0, epoch) : kNever});
}

double Schedule::most_time_on(double life) const {
  const Ticks window = window_of(*this, life);
  const Ticks cycle = period();
  if (cycle == 0) return to_seconds(std::min(window, time_on(kNever)));
  const Ticks width = time_on(start + cycle);
  return to_seconds(window / cycle * width + std::min(window % cycle, width));
}

double Schedule::most_from_bursts(std::span<const double> counts, double life) const {
  const Ticks window = window_of(*this, life);
  const Ticks cycle = period();
  double most = 0;
  for (const Ticks from : bursts) {
    double sum = 0;
    for (std::size_t i = 0; i < bursts.size(); ++i) {
      Ticks later = bursts[i] - from;
      if (cycle != 0) later -= round_down(later, cycle);
      if (later >= 0) sum += counts[i] * static_cast<double>(count_before(window, later, cycle));
    }
    most = std::max(most, sum);
  }
  return most;
}

}  // namespace virga::particles
