// Chooses how thinly a world emits. It goes by what layers would keep alive at full density, which
// thinning does not change, so there is no feedback that could oscillate.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "base/memory.hpp"
#include "particles/program.hpp"

namespace virga::world {

/// Particles that a layer would keep alive, at each of the budget's levels.
struct Claim {
  double count = 0;  ///< At full density, and with no quota.
  double most = 0, least = 0;
  std::uint8_t first = 0, end = 0;  ///< The levels at which neither of those binds.

  static Claim of(double count, double quota);
};

/// What a layer asks of the budget, for one set of params.
struct Load {
  Claim claim;           ///< While its emitter stands still.
  double bursts = 0;     ///< The part of that which is born all at once.
  double per_speed = 0;  ///< What each unit a second adds to it.
  double life = 0;       ///< The longest.
  double quota = 0;

  static Load of(const particles::Program& program, const particles::Inputs& inputs);
};

/// A review is `begin`, the claims of all instances, and `settle`.
class Budget {
 public:
  /// Each level is thinner than the last by the eighth root of 2.
  static constexpr std::size_t kLevels = 160;

  void set_quality(double quality) { quality_ = quality; }
  void set_limit(std::optional<std::uint64_t> particles);
  [[nodiscard]] bool has_limit() const { return limit_.has_value(); }
  [[nodiscard]] double density() const;

  /// The world's time is about to move on by `seconds`.
  void begin(double seconds);
  void add(const Claim& claim);
  /// Of what has been claimed, so many were already born, at `density`.
  void add_born(double count, double density);
  /// Thins at once if it must, but eases only when there has been room for a while.
  void settle();
  /// What multiplies the density of `count` claimed particles that are about to be born at once. It
  /// is below 1 while those born at an earlier, higher density fill the budget.
  [[nodiscard]] double brake(double count) const;

  /// Claims a burst of the host's until the end of its `life`, and gives its density.
  double admit(double count, double life);

 private:
  /// A sum of claims is `fixed + scaled * density`.
  struct Sum {
    double fixed = 0, scaled = 0;
  };
  struct Burst {
    Claim claim;
    double density = 1, until = 0;
  };

  /// The first level, from `lowest` on, at which the claims are within `limit`, and their sum.
  [[nodiscard]] std::pair<std::size_t, double> fit(double limit, std::size_t lowest = 0) const;
  void tighten();

  double quality_ = 1;
  std::optional<double> limit_;
  std::size_t level_ = 0;
  std::array<Sum, kLevels + 1> changes_{};  ///< From each level to the next.
  double claimed_ = 0;                      ///< At `level_`.
  Sum born_;                                ///< What was born, less what is claimed for it.
  Array<Burst> bursts_;
  double clock_ = 0;
  double roomy_since_ = 0;       ///< Since when a lower level would have done,
  std::size_t roomy_level_ = 0;  ///< and the lowest that would have all along.
};

}  // namespace virga::world
