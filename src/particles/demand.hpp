// How much a layer wants to emit, and how it is thinned evenly to fit its quota.
#pragma once

#include <cstdint>

#include "base/memory.hpp"
#include "particles/run.hpp"
#include "particles/schedule.hpp"

namespace virga::particles {

class Program;

/// The numbers that `in::kNow` and the inputs after it stand for.
using Inputs = Array<double>;

inline constexpr double kHighestRate = 1e9;

/// Bounds on a layer's emission, for one set of params.
struct Demand {
  Lives lives;
  double rate = 0;    ///< The highest.
  double stream = 0;  ///< The most alive at once from the rate,
  double bursts = 0;  ///< and from bursts, if there were no quota.
  double spawns = 0;  ///< See `Census`. A sub-emitter's two above go by its parent's.

  static Demand of(const Program& program, const Inputs& inputs);
  [[nodiscard]] double peak() const { return stream + bursts; }
  /// A rate that varies is bounded too loosely to judge; it is held to the limit as it plays.
  [[nodiscard]] bool is_past_limit(const Program& program) const;
  bool operator==(const Demand&) const = default;
};

/// Thinning every period alike keeps each independent of the one before, so that a loop repeats and
/// a seek replays nothing. It also serves a steady rate that a pool would not keep full.
///
/// To count on short lives as well as long ones, the life's draw is dealt out from strata in turn,
/// and each stratum is taken to live only its own longest life.
struct Thinning {
  double rate = kHighestRate;  ///< The highest that is let through.
  double rate_share = 1;       ///< Of a rate that varies in a loop.
  double share = 1;            ///< Of the bursts.
  std::uint32_t strata = 1;    ///< A power of two.
  bool even = false;           ///< Whether it is thinned at all, rather than left to `Quota`.
  bool fits = false;           ///< Whether the schedule, so thinned, cannot pass the limit.
  bool starves = false;        ///< Whether a loop is left without a single birth.

  static Thinning of(const Program& program, const Inputs& inputs, const Demand& demand);
};

struct Tuning {
  Demand demand;
  Thinning thinning;
};

/// The nearest rate, up to `highest`, that gives a loop a whole number of births.
double fit_to_loop(const Schedule& schedule, double rate, double highest);

}  // namespace virga::particles
