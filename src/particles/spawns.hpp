// What has happened to the particles of a stepped layer, as one of its sub-emitters needs it.
#pragma once

#include <cstdint>
#include <span>

#include "base/memory.hpp"
#include "particles/brood.hpp"
#include "particles/report.hpp"

namespace virga::particles {

struct Spawn {
  Ticks time = 0;
  Ticks step = 0;            ///< When its step began. Spawns are in the order of these.
  std::uint64_t parent = 0;  ///< Its serial.
  SpawnRow row{};
};

/// A step of a parent layer, or the part of one that has passed.
struct Stride {
  Ticks from = 0, to = 0;
  bool whole = false;
};

class Spawns {
 public:
  void reset();
  /// Drops those of the last part of a step, and then takes this one's. It will pass over what
  /// happened before `oldest`.
  void begin(const Stride& stride, Ticks oldest);
  /// Adds what a parent's report holds for this layer, of which `litter` is each parent's.
  void add(const Program& program, const Report& report, std::uint64_t parent, const Litter& litter,
           std::span<const double> counts);
  /// Drops those whose step was over before `time`.
  void forget(Ticks time);
  void shift(Vec3 offset);

  [[nodiscard]] std::span<const Spawn> all() const { return std::span(all_).subspan(dropped_); }
  /// Counts all that have been. It is the same for a spawn when its step is whole.
  [[nodiscard]] std::uint64_t serial_of(const Spawn& spawn) const {
    return erased_ + static_cast<std::uint64_t>(&spawn - all_.data());
  }

  /// Writes them as ribbons, each oldest first and with its tail `life` old, and tells how many
  /// rows that made. Their strands count from `first_strand`.
  std::uint32_t write_strands(Ticks now, double life, std::uint32_t first_strand,
                              Array<std::uint32_t>& table) const;

 private:
  void add_path(const Program& program, const Report& report, const Litter& litter,
                std::span<const double> counts);
  /// `number` is its place among the `most` that one parent can have.
  void push(const Report& report, const Snapshot& moment, double number, double most);

  Array<Spawn> all_;
  std::size_t dropped_ = 0, settled_ = 0;
  std::uint64_t erased_ = 0, parent_ = 0;
  Stride stride_;
  Ticks oldest_ = 0;
  mutable Array<const Spawn*> order_;
};

/// Appends a spawn's row as it stands at `now`, with births counted from `then`.
void write_spawn(SpawnRow row, Ticks time, Ticks now, Ticks then, Array<std::uint32_t>& table);

}  // namespace virga::particles
