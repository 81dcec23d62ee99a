// Where an emitter has been.
#pragma once

#include "particles/history.hpp"
#include "particles/layout.hpp"
#include "virga/geometry.hpp"

namespace virga::particles {

/// Transforms here are in effect units with y up, and their rotations of unit length.
class Path {
 public:
  /// It has always stood there.
  void reset(const Transform& place);
  /// It is there from `now`, without having travelled.
  void jump(const Transform& place, Ticks now, std::uint32_t stamp);
  /// It goes from where it is to `place`, evenly. Returns its speed, in units of the effect's size.
  double travel(const Transform& place, Ticks from, Ticks to);
  void forget(Ticks time) { legs_.forget(time); }

  [[nodiscard]] const Transform& place() const { return place_; }
  [[nodiscard]] bool is_at(const Transform& place) const;
  [[nodiscard]] const History<float>& legs() const { return legs_; }

  /// Which of `kMoves` and `kTurns` births on these legs need.
  [[nodiscard]] std::uint32_t needs(Rows legs) const;

  /// All that a stretch of the path has been.
  struct Sweep {
    Box positions;
    float least_scale, most_scale;
    bool rotated;
  };
  [[nodiscard]] Sweep sweep(Rows legs) const;

 private:
  std::span<float> add_leg(Ticks time, std::uint32_t stamp);
  void go_to(const Transform& place);

  History<float> legs_;  ///< As rows of the table, but for their age.
  Transform place_;
  double roll_ = 0;
  bool moving_ = false;
  bool ever_turned_ = false;
};

}  // namespace virga::particles
