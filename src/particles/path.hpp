// Where an emitter has been.
#pragma once

#include <cstdint>
#include <vector>

#include "particles/history.hpp"
#include "particles/layout.hpp"
#include "virga/geometry.hpp"

namespace virga::particles {

/// Transforms here are in effect units with y up, and their rotations of unit length.
class Path {
 public:
  /// Bounds on the transforms along a path.
  struct Sweep {
    Box positions;
    float least_scale = Box::kFar, most_scale = 0;
    float most_speed = 0;  ///< In units of the effect's size.
    bool rotated = false;

    void include(const Transform& place);
  };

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

  [[nodiscard]] const Transform& place() const { return place_; }
  [[nodiscard]] bool is_at(const Transform& place) const;
  [[nodiscard]] const History<std::uint32_t>& legs() const { return legs_; }
  [[nodiscard]] bool has_turned() const { return turned_; }
  /// Stays the same for as long as legs are only added and forgotten.
  [[nodiscard]] std::uint32_t revision() const { return revision_; }
  /// Holds all that it remembers, and at most as long again before that.
  [[nodiscard]] const Sweep& sweep() const { return sweep_; }
  /// Which of `kMoves` and `kTurns` births on these legs need.
  [[nodiscard]] std::uint32_t needs(Rows legs) const;

  /// Writes its position, scale and rotation at `time` on a leg: eight words.
  void write_place(std::size_t leg, Ticks time, std::uint32_t* words) const;

  /// Writes the path rows of `legs` as they stand at `now`, and their turn rows if it has turned.
  void write(Rows legs, Ticks now, std::uint32_t* rows, std::uint32_t* turns) const;

 private:
  void go_to(const Transform& place);
  /// From one transform to the present one.
  void add_leg(Ticks time, std::uint32_t stamp, const Transform& from, double from_roll,
               double seconds);

  History<std::uint32_t> legs_;
  History<std::uint32_t> turns_;  ///< One for each leg, once it has turned.
  Transform place_;
  double roll_ = 0;
  std::uint32_t revision_ = 0;
  bool moving_ = false, turned_ = false;
  Sweep sweep_, recent_sweep_;
  Ticks recent_since_ = kLongAgo;
};

}  // namespace virga::particles
