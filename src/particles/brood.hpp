// How many children a sub-emitter has, and when, for one set of params.
//
// A family's founder is a particle of an ordinary layer, or a spawn: something that happened to a
// particle of a stepped one. Each founder has the same number of candidates in a sub-emitter, and a
// candidate's number gives its slot in each generation between. A generation's slots are its
// bursts, and then a ring of the newest births of its rate.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "particles/program.hpp"

namespace virga::particles {

/// The most ancestors of a layer.
inline constexpr std::size_t kMaxGenerations = 8;
/// The most spawns that one layer of one instance holds.
inline constexpr std::uint32_t kMaxSpawns = 1u << 20;

/// A generation's words in the row at `run_row::kBrood`. All are reals but `kTotal`.
namespace litter_row {
enum : std::uint8_t {
  kSlots,
  kPerSlot,  ///< Its reciprocal.
  kBursts,   ///< How many of the slots are theirs,
  kRing,     ///< and the rate's.
  kTotal,    ///< From one parent's ids to the next's.
  kRate,
  kInterval,
  kRotates,  ///< 1 where a birth keeps its slot, for its state; else the ring is oldest first.
  kLife,
  kTail,    ///< A ribbon's last point stays this old.
  kCounts,  ///< For each burst, the slots up to its end.
};
}  // namespace litter_row

/// Errs late, so that a birth that is due exactly at this age is due however the age was rounded.
template <class Number>
Number generously(Number age) {
  return age * 1.000001 + 2e-6;
}

/// The number of a rate's last birth by `age` and before `end`. Negative if there is none.
template <class Number>
Number newest_birth(Number age, Number end, Number start, Number rate) {
  using std::floor, std::min;
  const Number reached = generously(age);
  const Number last = end * 0.999999 - 2e-6;
  return floor((min(reached, last) - start) * rate);
}

/// What one parent gives birth to.
struct Litter {
  double life = 0;  ///< The longest.
  double rate = 0;
  double bursts = 0, stream = 0;    ///< Births in all.
  double earliest = 0, latest = 0;  ///< Seconds after the trigger.
  double ring = 0;

  static Litter of(const Program& program, const Inputs& inputs);
  [[nodiscard]] double total() const { return bursts + stream; }
};

struct Brood {
  std::array<Litter, kMaxGenerations> litters{};  ///< The layer's own first.
  std::size_t generations = 0;
  double slots = 1;  ///< Candidates for each founder.
  double ids = 1;    ///< From one founder's ids to the next's.
  /// Only founders between these ages have live descendants here.
  double youngest = 0, oldest = 0;

  /// The dead are candidates for `hold` seconds more.
  static Brood of(const Program& program, const Inputs& inputs, double hold = 0);
  /// The size of its row.
  static std::uint32_t words(const Program& program);
  void write(const Program& program, const Inputs& inputs, std::uint32_t* row) const;
};

/// The most candidates of a sub-emitter at once, and the spawns that those take.
struct Census {
  double candidates = 0, spawns = 0;

  /// Nothing short of playing tells how often a particle will collide. This counts once.
  static Census of(const Program& program, const Inputs& inputs);
};

}  // namespace virga::particles
