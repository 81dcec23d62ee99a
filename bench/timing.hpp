// The one method by which Virga and its peers are timed.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <ctime>

namespace virga::bench {

inline constexpr float kStep = 1.0f / 60;
inline constexpr int kWarmFrames = 600;
inline constexpr int kTimedFrames = 61;

/// Counts only while this thread runs, so other programs on the machine matter less.
inline double thread_ns() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

/// The median nanoseconds of `frame()`, less the cost of reading the clock, for each of the
/// `items()` that it left.
double median_ns(auto&& frame, auto&& items) {
  std::array<double, kTimedFrames> times{};
  for (int i = -3; i < kTimedFrames; ++i) {  // The first three allocate and touch the buffers.
    const double before = thread_ns();
    const double start = thread_ns();
    frame();
    const double spent = thread_ns() - start - (start - before);
    if (i >= 0) times[i] = spent / static_cast<double>(items());
  }
  std::ranges::sort(times);
  return times[kTimedFrames / 2];
}

double median_ns(auto&& frame) {
  return median_ns(frame, [] { return std::size_t{1}; });
}

}  // namespace virga::bench
