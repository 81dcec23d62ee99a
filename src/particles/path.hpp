// Where an emitter has been.
#pragma once

#include <cstdint>
#include <utility>

#include "particles/history.hpp"
#include "particles/layout.hpp"
#include "particles/walker.hpp"

namespace virga::particles {

/// Transforms here are in effect units with y up, and their rotations of unit length.
class Path {
 public:
  /// It has always stood there.
  void reset(const Transform& place);
  /// It is there from `now`, without having travelled.
  void jump(const Transform& place, Ticks now, std::uint32_t stamp);
  /// It is at `place` for the births of `stamp`, as if it had come there on its way, and then back.
  void detour(const Transform& place, Ticks now, std::uint32_t stamp);
  /// It goes from where it is to `place`, evenly. Returns its speed, in units of the effect's size.
  double travel(const Transform& place, Ticks from, Ticks to);
  /// See `History::drop_unused`. A jump must follow.
  void drop_unused(Ticks now, std::uint32_t burst) {
    const std::size_t before = legs_.size();
    legs_.drop_unused(now, burst);
    turns_.drop_unused(now, burst);
    if (legs_.size() != before) ++revision_;
  }
  /// Gives all legs to one input, for births that are worked out anew.
  void restamp(std::uint32_t stamp);
  /// Adds to every position.
  void shift(Vec3 offset);
  /// Drops what was over before `oldest`.
  void forget(Ticks oldest, Ticks now);

  /// Goes on from a copy of its walker, which has walked on. Its legs must follow.
  void follow(const Walker& walker);
  void add(Ticks time, const LegRows& leg);
  /// Whether it has only travelled since this was last asked.
  bool ask_unbroken() { return std::exchange(unbroken_, true); }
  void interrupt() { unbroken_ = false; }

  [[nodiscard]] const Walker& walker() const { return walker_; }
  [[nodiscard]] const Transform& place() const { return walker_.place(); }
  [[nodiscard]] bool is_at(const Transform& place) const { return walker_.is_at(place); }
  [[nodiscard]] bool is_moving() const { return legs_.row(legs_.size() - 1)[path_row::kSpan] != 0; }
  /// Whether it has stood in one place for as long as it remembers.
  [[nodiscard]] bool is_still() const { return legs_.size() == 1 && !is_moving(); }
  [[nodiscard]] const History<std::uint32_t>& legs() const { return legs_; }
  [[nodiscard]] bool has_turned() const { return walker_.has_turned(); }
  /// Stays the same for as long as legs are only added and forgotten.
  [[nodiscard]] std::uint32_t revision() const { return revision_; }
  /// Which of `kMoves` and `kTurns` births on these legs need.
  [[nodiscard]] std::uint32_t needs(Rows legs) const;

  /// Writes its position, scale and rotation at `time` on a leg: eight words.
  void write_place(std::size_t leg, Ticks time, std::uint32_t* words) const;

  /// Writes the path rows of `legs` as they stand at `now`, and their turn rows if it has turned.
  void write(Rows legs, Ticks now, std::uint32_t* rows, std::uint32_t* turns) const;

 private:
  /// Room for one more, which has a turn row if it `turns`.
  LegRows add_leg(Ticks time, std::uint32_t stamp, bool turns);
  void begin_turns();

  History<std::uint32_t> legs_;
  History<std::uint32_t> turns_;  ///< One for each leg, once it has turned.
  Walker walker_;
  std::uint32_t revision_ = 0;
  bool unbroken_ = false;
};

}  // namespace virga::particles
