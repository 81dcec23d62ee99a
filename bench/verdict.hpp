// How a table shows a speed beside its target.
#pragma once

#include <fmt/format.h>

#include <string>

namespace virga::bench {

inline std::string verdict(double ratio, double target) {
  return fmt::format("{:.1f}x ({} {}x)", ratio, ratio >= target ? "meets" : "MISSES", target);
}

}  // namespace virga::bench
