#include "world/placement.hpp"

#include "base/vectors.hpp"

namespace virga::world {

using namespace liquid;

Placement::Placement(Pose pose, float scale, float y)
    : pose_(pose),
      scale_(scale),
      y_(y),
      axis_{static_cast<float>(sine(pose.angle + 90.0)), static_cast<float>(sine(pose.angle))} {}

Vec2 Placement::vector(Vec2 v) const {
  return axis_ * (v.x * scale_) + Vec2{-axis_.y, axis_.x} * (v.y * scale_ * y_);
}

Vec2 Placement::point(Vec2 p) const { return pose_.position + vector(p); }

Pose Placement::place(Pose pose) const {
  return {point(pose.position), pose_.angle + turn(pose.angle)};
}

Rectangle Placement::place(const Rectangle& box) const {
  return {point(box.center), box.size * scale_, pose_.angle + turn(box.angle)};
}

void Placement::place(const Shape& shape, Shape& into) const {
  into = shape;
  if (auto* circle = std::get_if<Circle>(&into)) {
    *circle = {point(circle->center), circle->radius * scale_, circle->inner_radius * scale_};
  } else if (auto* box = std::get_if<Rectangle>(&into)) {
    *box = place(*box);
  } else if (auto* capsule = std::get_if<Capsule>(&into)) {
    *capsule = {point(capsule->a), point(capsule->b), capsule->radius * scale_};
  } else if (auto* polygon = std::get_if<Polygon>(&into)) {
    for (Vec2& p : polygon->points) p = point(p);
    polygon->radius *= scale_;
  } else if (auto* chain = std::get_if<Chain>(&into)) {
    for (Vec2& p : chain->points) p = point(p);
  }
}

Shape Placement::place(const Shape& shape) const {
  Shape placed;
  place(shape, placed);
  return placed;
}

float unwound(double degrees, double near) {
  return static_cast<float>(degrees - 360 * std::round((degrees - near) / 360));
}

Pose between(const Pose& from, const Pose& to, float fraction) {
  if (fraction >= 1) return to;
  return {from.position + (to.position - from.position) * fraction,
          from.angle + (unwound(to.angle, from.angle) - from.angle) * fraction};
}

}  // namespace virga::world
