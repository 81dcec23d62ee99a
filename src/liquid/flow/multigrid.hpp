// Solves for the pressure: conjugate gradients, with one multigrid cycle as the preconditioner. The
// cost of a node is then about the same however deep the liquid is.
#pragma once

#include <array>
#include <cstdint>
#include "base/memory.hpp"

#include "liquid/flow/coupling.hpp"
#include "liquid/flow/lines.hpp"
#include "liquid/flow/pools.hpp"
#include "liquid/flow/team.hpp"

namespace virga::liquid {

/// The vectors of nodes that hold any liquid, on one level of the grid. The solver visits no
/// others.
struct Wet {
  struct Vector {
    std::uint32_t at = 0, up = 0, down = 0, line = 0;
  };

  Array<std::uint16_t> nodes;  ///< For each line, a bit for each that is liquid, or is over any.
  Buffer<Vector> vectors;
  Array<std::uint32_t> starts;  ///< Of each chunk of lines, in `vectors`.

  [[nodiscard]] std::size_t bytes() const { return bytes_of(nodes, starts) + vectors.bytes(); }
};

/// A Poisson problem on one level of the grid. All is zero at nodes that are not liquid; but in
/// vectors that hold no liquid, only the conductances and `rough` need be.
struct Poisson {
  static constexpr std::size_t kPlanes = 8;

  const Lines* lines = nullptr;
  float *across = nullptr, *upward = nullptr;  ///< Conductances to the right and up.
  float* leak = nullptr;                       ///< Conductance to the air.
  float *diagonal = nullptr, *inverse = nullptr;
  float* residual = nullptr;                  ///< At first, the right-hand side.
  float *rough = nullptr, *smooth = nullptr;  ///< The cycle's two iterates.

  /// Over `kPlanes` planes, from `first` on.
  template <class Fields>
  static Poisson over(const Lines& lines, Fields& fields, int first) {
    return {&lines,
            fields[first],
            fields[first + 1],
            fields[first + 2],
            fields[first + 3],
            fields[first + 4],
            fields[first + 5],
            fields[first + 6],
            fields[first + 7]};
  }
};

class Multigrid {
 public:
  /// Each of its nodes stands for four of the level below.
  struct Level {
    Lines lines;
    /// For each line, the first nodes of its lower left, lower right, upper left and upper right.
    Array<std::array<std::uint32_t, 4>> children;
    Array<TileKey> before;  ///< Its keys in the last layout.
    Planes planes;
    Wet wet;
    Poisson poisson;
  };

  struct Problem {
    Poisson fine;
    std::span<const LineSummary> summaries;
    std::uint64_t layout = 0;    ///< Changes whenever `fine.lines` does.
    float* pressure = nullptr;   ///< A first guess, and then the answer.
    float* direction = nullptr;  ///< A spare plane.
    double tolerance = 0;        ///< Of the sum of the squared residuals.
    Coupling* coupling = nullptr;
  };

  /// Returns how many iterations it took.
  int solve(Team& team, const Problem& problem);
  [[nodiscard]] std::size_t bytes() const;

 private:
  void build(const Lines& fine);

  Wet wet_;
  Array<Level> levels_;
  std::size_t depth_ = 0;
  std::uint64_t layout_ = ~std::uint64_t{0};
  Array<float> partial_;
};

}  // namespace virga::liquid
