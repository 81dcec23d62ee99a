// The one method by which the liquid and its peer are measured.
#pragma once

#include <malloc.h>

#include <chrono>

#include "liquid_scene.hpp"
#include "timing.hpp"

namespace virga::bench {

struct Lap {
  double ms = 0, wall_ms = 0;  ///< A frame: on this thread, and by the clock.
  double bytes = 0;            ///< A particle, as the allocator has it.
  double claimed_bytes = 0;    ///< A particle, by `Liquid::statistics`.
  std::size_t count = 0;
};

inline double heap_bytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// `Play::frame` plays 1/60 s, and leaves the positions ready to be drawn.
template <class Play>
Lap run_lap(const LiquidScene& scene, int frames, auto... arguments) {
  using Clock = std::chrono::steady_clock;
  const double heap = heap_bytes();
  Play play(scene, arguments...);
  for (int i = 0; i < scene.warm_frames; ++i) play.frame();
  const auto wall_start = Clock::now();
  const double start = thread_ns();
  for (int i = 0; i < frames; ++i) play.frame();
  const double ns = thread_ns() - start;
  const std::chrono::duration<double, std::milli> wall = Clock::now() - wall_start;
  const auto count = static_cast<double>(play.count());
  Lap lap{.ms = ns / 1e6 / frames,
          .wall_ms = wall.count() / frames,
          .bytes = (heap_bytes() - heap) / count,
          .count = play.count()};
  if constexpr (requires { play.bytes(); }) lap.claimed_bytes = play.bytes() / count;
  return lap;
}

}  // namespace virga::bench
