#include "particles/path.hpp"

#include <cmath>

#include "base/vectors.hpp"

namespace virga::particles {
namespace {

using namespace path_row;

Vec3 vector_at(std::span<const float> leg, std::size_t word) {
  return {leg[word], leg[word + 1], leg[word + 2]};
}

bool is_rotated(std::span<const float> leg) {
  return vector_at(leg, kRotation) != Vec3{} || vector_at(leg, kRotationRate) != Vec3{};
}

}  // namespace

void Path::reset(const Transform& place) {
  legs_.reset(kWords);
  place_ = {};
  roll_ = 0;
  ever_turned_ = false;
  jump(place, kLongAgo, 0);
}

void Path::jump(const Transform& place, Ticks now, std::uint32_t stamp) {
  go_to(place);
  add_leg(now, stamp);
  moving_ = false;
}

bool Path::is_at(const Transform& place) const {
  return place.position == place_.position && place.scale == place_.scale &&
         (place.rotation == place_.rotation || place.rotation * -1 == place_.rotation);
}

double Path::travel(const Transform& place, Ticks from, Ticks to) {
  if (is_at(place)) {
    if (moving_) jump(place, from, legs_.last_mark().stamp);
    return 0;
  }
  const std::span<float> leg = add_leg(from, legs_.last_mark().stamp);
  const Transform old = place_;
  const double old_roll = roll_;
  go_to(place);
  const double seconds = to_seconds(to - from);
  const auto rate = [&](double before, double after) {
    return static_cast<float>((after - before) / seconds);
  };
  const Vec3 p = old.position;
  const Quat q = old.rotation;
  const Quat turn = place_.rotation;
  leg[kSpan] = static_cast<float>(seconds);
  std::ranges::copy(std::array{rate(p.x, place.position.x), rate(p.y, place.position.y),
                               rate(p.z, place.position.z)},
                    &leg[kVelocity]);
  std::ranges::copy(
      std::array{rate(q.x, turn.x), rate(q.y, turn.y), rate(q.z, turn.z), rate(q.w, turn.w)},
      &leg[kRotationRate]);
  leg[kScaleRate] = rate(old.scale, place.scale);
  leg[kRollRate] = rate(old_roll, roll_);
  moving_ = true;
  return length(vector_at(leg, kVelocity)) / (0.5 * (old.scale + place.scale));
}

void Path::go_to(const Transform& place) {
  const Quat before = place_.rotation;
  place_ = place;
  Quat& q = place_.rotation;
  if (dot(q, before) < 0) q = q * -1;  // The short way round.
  if (q != before) {
    const double turn = 2 * heading(q.z, q.w) - roll_;
    roll_ += turn - 360 * std::round(turn / 360);
  }
  ever_turned_ = ever_turned_ || place.scale != 1 || Vec3{q.x, q.y, q.z} != Vec3{};
}

std::span<float> Path::add_leg(Ticks time, std::uint32_t stamp) {
  const std::span<float> leg = legs_.add(time, stamp);
  const auto [position, rotation, scale] = place_;
  std::ranges::copy(std::array{position.x, position.y, position.z}, &leg[kPosition]);
  std::ranges::copy(std::array{rotation.x, rotation.y, rotation.z, rotation.w}, &leg[kRotation]);
  leg[kScale] = scale;
  roll_ -= 360 * std::round(roll_ / 360);
  leg[kRoll] = static_cast<float>(roll_);
  return leg;
}

std::uint32_t Path::needs(Rows legs) const {
  const bool moves = legs.count() > 1 || legs_.row(legs.first)[kSpan] > 0;
  return (moves ? kMoves : 0) | (ever_turned_ ? kTurns : 0);
}

Path::Sweep Path::sweep(Rows legs) const {
  Sweep sweep{{}, Box::kFar, 0, false};
  for (std::size_t i = legs.first; i <= legs.last; ++i) {
    const std::span<const float> leg = legs_.row(i);
    const Vec3 start = vector_at(leg, kPosition);
    const Vec3 end = start + vector_at(leg, kVelocity) * leg[kSpan];
    const float end_scale = leg[kScale] + leg[kScaleRate] * leg[kSpan];
    sweep.positions.include({start, start});
    sweep.positions.include({end, end});
    sweep.least_scale = std::min({sweep.least_scale, leg[kScale], end_scale});
    sweep.most_scale = std::max({sweep.most_scale, leg[kScale], end_scale});
    sweep.rotated = sweep.rotated || (ever_turned_ && is_rotated(leg));
  }
  return sweep;
}

}  // namespace virga::particles
