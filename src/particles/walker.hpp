// The present end of an emitter's path. It makes the legs, and leaves keeping them to others.
#pragma once

#include <cstdint>

#include "base/vectors.hpp"
#include "particles/history.hpp"
#include "particles/layout.hpp"
#include "virga/geometry.hpp"

namespace virga::particles {

/// A leg's `path_row`, and its `turn_row` unless that is null.
struct LegRows {
  std::uint32_t* path = nullptr;
  std::uint32_t* turn = nullptr;
};

/// Bounds on the transforms along a path.
struct Swath {
  Box positions;
  float least_scale = Box::kFar, most_scale = 0;
  float most_speed = 0;  ///< In units of the effect's size.
  bool rotated = false;

  void include(const Transform& place);
  /// Holds a box about the emitter, wherever that is on the path.
  [[nodiscard]] Box around(Box extent) const {
    if (rotated) {
      const Vec3 corner{std::max(-extent.min.x, extent.max.x),
                        std::max(-extent.min.y, extent.max.y),
                        std::max(-extent.min.z, extent.max.z)};
      const float radius = std::min(length(corner), 1e30f);
      extent = {{-radius, -radius, -radius}, {radius, radius, radius}};
    }
    Box scaled{extent.min * least_scale, extent.max * least_scale};
    if (most_scale != least_scale)
      scaled.include({extent.min * most_scale, extent.max * most_scale});
    return {positions.min + scaled.min, positions.max + scaled.max};
  }
};

/// Transforms here are in effect units with y up, and their rotations of unit length.
class Walker {
 public:
  void reset();
  /// It is there without having travelled.
  void go_to(const Transform& place);
  /// It goes to `place` evenly. Returns its speed, in units of the effect's size.
  double travel(const Transform& place, double seconds, const LegRows& leg);
  /// Writes a leg on which it stays where it is.
  void stand(const LegRows& leg) const { write(leg, place_, roll_, 0); }
  void shift(Vec3 offset);
  /// Narrows its swath now and then.
  void forget(Ticks oldest, Ticks now);

  [[nodiscard]] const Transform& place() const { return place_; }
  [[nodiscard]] bool is_at(const Transform& place) const;
  /// Whether it has ever been rotated or scaled,
  [[nodiscard]] bool has_turned() const { return turned_; }
  /// or will have been once it is at `place`.
  [[nodiscard]] bool turns_at(const Transform& place) const;
  /// Holds all since the last `oldest`, and at most as long again before that.
  [[nodiscard]] const Swath& swath() const { return swath_; }

 private:
  /// From one transform to the present one.
  void write(const LegRows& leg, const Transform& from, double from_roll, double seconds) const;

  Transform place_;
  double roll_ = 0;
  Ticks recent_since_ = kLongAgo;
  Swath swath_, recent_swath_;
  bool turned_ = false;
};

/// The turn row of an emitter that has never turned.
void write_no_turn(std::uint32_t* row);
/// Adds to the position in a `path_row`.
void shift_leg(std::uint32_t* row, Vec3 offset);
/// A leg's `path_row::kAge`.
inline std::uint32_t age_word(Ticks age) {
  return real_word(static_cast<double>(age) * (1.0 / kSecond));
}

}  // namespace virga::particles
