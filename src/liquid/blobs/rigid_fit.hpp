// The rigid motion that has the momentum and the angular momentum of some moving points.
#pragma once

#include <algorithm>

#include "liquid/body.hpp"

namespace virga::liquid {

/// Within the speed limit.
inline Point wide_limited(Point v) {
  return {std::clamp<double>(v.x, -kMaxSpeed, kMaxSpeed),
          std::clamp<double>(v.y, -kMaxSpeed, kMaxSpeed)};
}

/// Places must be taken from some point nearby.
class RigidFit {
 public:
  void add(Point place, Point velocity, double mass = 1) {
    mass_ += mass;
    moment_ = moment_ + place * mass;
    spread_ += dot(place, place) * mass;
    momentum_ = momentum_ + Twist::acting(velocity * mass, place);
  }

  [[nodiscard]] Point middle() const { return moment_ * (1 / mass_); }
  /// 0 for a single point, which does not turn.
  [[nodiscard]] double inverse_inertia() const {
    const double inertia = spread_ - dot(moment_, middle());
    return inertia > 1e-3 ? 1 / inertia : 0;
  }
  /// Of the middle.
  [[nodiscard]] Twist velocity() const {
    const Point linear{momentum_.x, momentum_.y};
    return {linear.x / mass_, linear.y / mass_,
            (momentum_.turn - cross(middle(), linear)) * inverse_inertia()};
  }

 private:
  double mass_ = 0, spread_ = 0;
  Point moment_{};
  Twist momentum_{};
};

}  // namespace virga::liquid
