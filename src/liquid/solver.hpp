// Moves a liquid's particles on by one tick.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include "base/memory.hpp"

#include "liquid/swarm.hpp"

namespace virga::liquid {

struct State;

/// What the grid carries from one tick to the next. A snapshot needs nothing else of the solver.
struct GridMemory {
  /// The row, and the column of tiles, of each line of `kTile` nodes, in order.
  Array<TileKey> lines;
  /// One or more fields, one after the other, each with `kTile` values for every line.
  Array<float> fields;
};

class Solver {
 public:
  Solver();
  ~Solver();
  Solver& operator=(Solver&& other) noexcept {
    work_.swap(other.work_);
    return *this;
  }

  /// Sorts arrivals in and drops what is gone. When this is done changes no result. Motes must lie
  /// within their tiles; all that `Tile` says the sort works out is worked out afresh.
  void settle(State& state);
  void tick(State& state);

  [[nodiscard]] GridMemory memory() const;
  /// False, with nothing changed, if it is not one that `memory` could have given.
  bool remember(const GridMemory& memory);

  [[nodiscard]] std::uint32_t awake() const;
  [[nodiscard]] std::uint32_t iterations() const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Work;
  Owned<Work> work_;
};

}  // namespace virga::liquid
