// How far one stepped layer of one instance has been stepped, and where each particle's state is.
// The CPU has one of these, and so has each renderer that steps the layer itself.
#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "base/memory.hpp"
#include "particles/history.hpp"
#include "particles/table.hpp"

namespace virga::particles {

class Track {
 public:
  [[nodiscard]] Ticks time() const { return time_; }
  /// Forgets every particle.
  void start_at(Ticks time);
  /// These runs have been stepped up to `time`, and are at their places.
  void reach(Ticks time, std::span<const Table::Listing> runs);
  /// Sets the run's `known` and `place`.
  void find(Table::Listing& run) const;

 private:
  /// Consecutive births.
  struct Stretch {
    std::pair<std::uint32_t, std::uint64_t> start;  ///< Its series and serial.
    std::uint32_t place, count;
  };

  Ticks time_ = kLongAgo;
  Array<Stretch> stretches_;
};

/// Gives every candidate of these runs a place in the `words` of `state`, which a step rewrites
/// where it is. Births join at one end and deaths leave from the other, so now and then all is
/// moved back to the start.
void make_room(State& state, std::span<const std::uint8_t> words, std::span<Table::Listing> runs);

}  // namespace virga::particles
