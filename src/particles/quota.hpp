// Keeps a layer within its quota without following single particles.
//
// An ordinary birth is taken to hold its place for the longest life. That is always safe, but under
// a steady rate it would leave the quota part empty, so such a rate gets a pool instead: slots that
// open one by one, and are never empty again. See `Builder::recycle` for what happens in a slot.
#pragma once

#include <cstdint>
#include <optional>

#include "base/memory.hpp"
#include "particles/program.hpp"
#include "particles/run.hpp"

namespace virga::particles {

/// Ids come in series this far apart. A pool or an epoch starts a new one.
inline constexpr int kSeriesBits = 36;

class Quota {
 public:
  /// What the emitter wants, and what it knows about the future.
  struct Request {
    Lives lives;
    bool pools = false;    ///< Whether the layer can have any.
    bool lasting = false;  ///< Whether the rate stays on for longer than a life.
    /// Places to leave free, where the spacing of births is broken by starting afresh.
    std::uint32_t margin = 0;
  };

  explicit Quota(std::uint32_t limit = 0) : limit_(limit) {}

  /// How many more can be born at `now`.
  [[nodiscard]] std::uint64_t room(const Array<Run>& runs, Ticks now) const;

  /// Cuts `run` down to what may be born, and returns when to ask again. It may close some of the
  /// pools in `runs`, or make `run` part of one, whose ids it then takes from `next_id`.
  Ticks admit(Run& run, Array<Run>& runs, const Request& request, std::uint64_t& next_id);

  /// Only drops births, so that the rest stay in step with a thinned schedule.
  Ticks trim(Run& run, const Array<Run>& runs) const;

  /// Whether it has ever made a pool. Its slots are not part of any schedule.
  [[nodiscard]] bool has_pools() const { return series_.has_value(); }

  /// Call with each admitted run, once its count is final.
  void finished(const Run& run);

 private:
  /// A pool whose slots are not all open yet.
  struct Opening {
    Ticks start = 0;
    double wanted_rate = 0;  ///< Of the whole layer.
    double rate = 0;         ///< The part of it that this pool is for.
    Pool pool{};
    std::uint64_t slots = 0, opened = 0;
  };

  void begin_opening(const Run& run, double wanted, double free, std::uint64_t& next_id);
  Ticks open_slots(Run& run, double wanted, std::uint64_t room) const;

  std::uint32_t limit_ = 0;
  std::optional<Lives> lives_;
  Ticks lives_settled_ = -kNever;  ///< Until then, they have lately changed.
  /// Pools share a series of ids until it has as many slots as the limit.
  std::optional<std::uint64_t> series_;
  std::uint64_t slots_in_series_ = 0;
  std::optional<Opening> opening_;
};

}  // namespace virga::particles
