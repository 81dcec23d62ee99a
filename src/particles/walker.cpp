#include "particles/walker.hpp"

#include <cmath>
#include <utility>

#include "base/vectors.hpp"

namespace virga::particles {
namespace {

bool is_rotated(const Transform& place) {
  return Vec3{place.rotation.x, place.rotation.y, place.rotation.z} != Vec3{};
}

template <class... Numbers>
void put(std::uint32_t* words, Numbers... numbers) {
  ((*words++ = real_word(numbers)), ...);
}

}  // namespace

void Swath::include(const Transform& place) {
  positions.include({place.position, place.position});
  least_scale = std::min(least_scale, place.scale);
  most_scale = std::max(most_scale, place.scale);
  rotated = rotated || is_rotated(place);
}

bool Walker::is_at(const Transform& place) const {
  return place.position == place_.position && place.scale == place_.scale &&
         (place.rotation == place_.rotation || place.rotation * -1 == place_.rotation);
}

bool Walker::turns_at(const Transform& place) const {
  return turned_ || place.scale != 1 || is_rotated(place);
}

// Piece by piece, as GCC would clear the whole with an instruction that is slow to start.
void Walker::reset() {
  place_ = {};
  roll_ = 0;
  recent_since_ = kLongAgo;
  swath_ = recent_swath_ = {};
  turned_ = false;
}

void Walker::go_to(const Transform& place) {
  const Quat before = place_.rotation;
  place_ = place;
  Quat& q = place_.rotation;
  if (q != before && dot(q, before) < 0) q = q * -1;  // The short way round.
  if (q != before) {
    const double turn = 2 * heading(q.z, q.w) - roll_;
    roll_ += turn - 360 * std::round(turn / 360);
  }
  swath_.include(place);
  recent_swath_.include(place);
  turned_ = turns_at(place);
}

[[gnu::flatten]] double Walker::travel(const Transform& place, double seconds, const LegRows& leg) {
  const Transform old = place_;
  const double old_roll = roll_;
  go_to(place);
  write(leg, old, old_roll, seconds);
  const float distance = length(place.position - old.position);
  const auto speed = static_cast<float>(distance / (std::min(old.scale, place.scale) * seconds));
  swath_.most_speed = std::max(swath_.most_speed, speed);
  recent_swath_.most_speed = std::max(recent_swath_.most_speed, speed);
  return distance / (0.5 * (old.scale + place.scale) * seconds);
}

void Walker::shift(Vec3 offset) {
  place_.position = place_.position + offset;
  for (Box* box : {&swath_.positions, &recent_swath_.positions}) {
    if (!box->empty()) *box = {box->min + offset, box->max + offset};
  }
}

void Walker::forget(Ticks oldest, Ticks now) {
  if (recent_since_ >= oldest) return;
  swath_ = std::exchange(recent_swath_, {});
  recent_swath_.include(place_);
  recent_since_ = now;
}

void Walker::write(const LegRows& leg, const Transform& from, double from_roll,
                   double seconds) const {
  const double pace = seconds > 0 ? 1 / seconds : 0;
  const auto rate = [pace](double before, double after) { return (after - before) * pace; };
  const Vec3 a = from.position;
  const Vec3 b = place_.position;
  static_assert(path_row::kSpan == path_row::kPosition + 3 &&
                path_row::kVelocity == path_row::kSpan + 1);
  put(leg.path + path_row::kPosition, a.x, a.y, a.z, seconds, rate(a.x, b.x), rate(a.y, b.y),
      rate(a.z, b.z));
  if (leg.turn == nullptr) return;
  const Quat p = from.rotation;
  const Quat q = place_.rotation;
  put(leg.turn + turn_row::kScale, from.scale, rate(from.scale, place_.scale));
  put(leg.turn + turn_row::kRoll, from_roll - 360 * std::round(from_roll / 360),
      rate(from_roll, roll_));
  put(leg.turn + turn_row::kRotation, p.x, p.y, p.z, p.w);
  put(leg.turn + turn_row::kRotationRate, rate(p.x, q.x), rate(p.y, q.y), rate(p.z, q.z),
      rate(p.w, q.w));
}

void write_no_turn(std::uint32_t* row) {
  std::fill_n(row, turn_row::kUsed, 0);
  row[turn_row::kScale] = row[turn_row::kRotation + 3] = real_word(1);
}

void shift_leg(std::uint32_t* row, Vec3 offset) {
  const auto at = [&](std::size_t i) { return std::bit_cast<float>(row[path_row::kPosition + i]); };
  put(row + path_row::kPosition, at(0) + offset.x, at(1) + offset.y, at(2) + offset.z);
}

}  // namespace virga::particles
