// From the particles to the grid.
#pragma once

#include "liquid/flow/cuts.hpp"
#include "liquid/flow/step.hpp"

namespace virga::liquid {

class Scatter {
 public:
  /// Gives each node its mass, velocity with gravity, level and substance, and cuts the grid.
  void run(const Step& step);

  [[nodiscard]] const Harvest<Cut>& cuts() const { return cuts_; }
  [[nodiscard]] std::size_t bytes() const { return scratch_.bytes() + cuts_.bytes(); }

  /// Each round carries a weight and two values. Plain water needs only the last.
  enum class Round : std::uint8_t { Stiffness, Tension, Momentum };

  /// One thread's.
  struct Scratch {
    /// For each row, three sums for each corner of each cell. All zero between uses.
    alignas(64) float sums[kTile * 3 * kTile * 4] = {};
    Cutter cutter;
    [[nodiscard]] std::size_t bytes() const { return cutter.bytes(); }
  };

 private:
  PerWorker<Scratch> scratch_;
  Harvest<Cut> cuts_;
};

}  // namespace virga::liquid
