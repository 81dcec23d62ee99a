// Turns the host's frames into ticks.
#pragma once

#include <cstdint>

namespace virga::liquid {

/// The time that a host means: 1/60.f is a sixtieth of a second, which a float only comes close to.
double meant(double seconds);

struct Clock {
  /// How far the last tick's end lies beyond the host's moment, in ticks. Below 1.
  double lead = 0;
  /// How far into the last tick the liquid is shown.
  float fraction = 1;
  /// Whether the host has ever called `show`, and so may call it after any step.
  bool host_shows = false;

  /// Moves the host's moment on, and returns how many ticks it takes to reach it.
  std::uint64_t advance(double seconds, double tick);
};

}  // namespace virga::liquid
