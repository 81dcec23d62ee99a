// Puts what an effect describes in the plane where a liquid needs it.
#pragma once

#include "virga/liquid/shape.hpp"

namespace virga::world {

/// Scales, perhaps mirrors in y, and then turns and moves.
class Placement {
 public:
  /// `y` is 1, or -1 to mirror.
  explicit Placement(liquid::Pose pose = {}, float scale = 1, float y = 1);

  [[nodiscard]] const liquid::Pose& pose() const { return pose_; }
  [[nodiscard]] float scale() const { return scale_; }
  /// The same, but neither turned nor moved.
  [[nodiscard]] Placement local() const { return Placement({}, scale_, y_); }
  [[nodiscard]] Placement at(liquid::Pose pose) const { return Placement(pose, scale_, y_); }

  [[nodiscard]] Vec2 vector(Vec2 v) const;
  [[nodiscard]] Vec2 point(Vec2 p) const;
  /// An angle between two directions, or a spin.
  [[nodiscard]] float turn(float degrees) const { return degrees * y_; }
  [[nodiscard]] liquid::Pose place(liquid::Pose pose) const;
  [[nodiscard]] liquid::Rectangle place(const liquid::Rectangle& box) const;
  /// Reuses the memory of `into`.
  void place(const liquid::Shape& shape, liquid::Shape& into) const;
  [[nodiscard]] liquid::Shape place(const liquid::Shape& shape) const;

 private:
  liquid::Pose pose_;
  float scale_, y_;
  Vec2 axis_;  ///< Where +x is turned to.
};

/// `degrees`, give or take whole turns, within half a turn of `near`.
float unwound(double degrees, double near);

/// The pose a `fraction` of the way from `from` to `to`, turning the short way.
liquid::Pose between(const liquid::Pose& from, const liquid::Pose& to, float fraction);

}  // namespace virga::world
