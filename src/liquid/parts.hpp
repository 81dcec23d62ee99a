// Finds what is connected.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include "base/memory.hpp"

namespace virga::liquid {

/// Particles this close are connected: one and a half spacings, in cells.
inline constexpr double kTouch = 0.75;

/// Disjoint sets, each named by its lowest number.
class Parts {
 public:
  explicit Parts(std::size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0u);
  }
  std::uint32_t of(std::uint32_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }
  void unite(std::uint32_t a, std::uint32_t b) {
    a = of(a);
    b = of(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  Array<std::uint32_t> parents_;
};

}  // namespace virga::liquid
