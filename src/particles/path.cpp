#include "particles/path.hpp"

#include <cmath>
#include <utility>

#include "base/vectors.hpp"

namespace virga::particles {
namespace {

bool is_rotated(const Transform& place) {
  return Vec3{place.rotation.x, place.rotation.y, place.rotation.z} != Vec3{};
}

template <class... Numbers>
void put(std::span<std::uint32_t> row, std::size_t word, Numbers... numbers) {
  ((row[word++] = real_word(numbers)), ...);
}

}  // namespace

void Path::Sweep::include(const Transform& place) {
  positions.include({place.position, place.position});
  least_scale = std::min(least_scale, place.scale);
  most_scale = std::max(most_scale, place.scale);
  rotated = rotated || is_rotated(place);
}

void Path::reset(const Transform& place) {
  ++revision_;
  legs_.reset(path_row::kWords);
  turns_.reset(turn_row::kWords);
  place_ = {};
  roll_ = 0;
  turned_ = false;
  sweep_ = recent_sweep_ = {};
  recent_since_ = kLongAgo;
  jump(place, kLongAgo, 0);
}

void Path::jump(const Transform& place, Ticks now, std::uint32_t stamp) {
  go_to(place);
  add_leg(now, stamp, place_, roll_, 0);
}

void Path::detour(const Transform& place, Ticks now, std::uint32_t stamp) {
  const Transform before = place_;
  std::array<std::uint32_t, 3> velocity{};
  std::copy_n(&legs_.row(legs_.at(now - 1))[path_row::kVelocity], 3, velocity.begin());
  jump(place, now, stamp);
  std::ranges::copy(velocity, &legs_.last_row()[path_row::kVelocity]);
  jump(before, now, stamp + 1);
}

bool Path::is_at(const Transform& place) const {
  return place.position == place_.position && place.scale == place_.scale &&
         (place.rotation == place_.rotation || place.rotation * -1 == place_.rotation);
}

double Path::travel(const Transform& place, Ticks from, Ticks to) {
  const std::uint32_t stamp = legs_.last_mark().stamp;
  if (is_at(place)) {
    if (moving_) jump(place, from, stamp);
    return 0;
  }
  const Transform old = place_;
  const double old_roll = roll_;
  const double seconds = to_seconds(to - from);
  go_to(place);
  add_leg(from, stamp, old, old_roll, seconds);
  const float distance = length(place.position - old.position);
  const auto speed = static_cast<float>(distance / (std::min(old.scale, place.scale) * seconds));
  for (Sweep* sweep : {&sweep_, &recent_sweep_})
    sweep->most_speed = std::max(sweep->most_speed, speed);
  return distance / (0.5 * (old.scale + place.scale) * seconds);
}

void Path::restamp(std::uint32_t stamp) {
  legs_.each([stamp](auto& mark, auto /*row*/) { mark.stamp = stamp; });
}

void Path::shift(Vec3 offset) {
  ++revision_;
  legs_.each([offset](auto& /*mark*/, std::span<std::uint32_t> row) {
    const auto at = [&](std::size_t i) {
      return std::bit_cast<float>(row[path_row::kPosition + i]);
    };
    put(row, path_row::kPosition, at(0) + offset.x, at(1) + offset.y, at(2) + offset.z);
  });
  place_.position = place_.position + offset;
  for (Box* box : {&sweep_.positions, &recent_sweep_.positions}) {
    if (!box->empty()) *box = {box->min + offset, box->max + offset};
  }
}

void Path::forget(Ticks oldest, Ticks now) {
  legs_.forget(oldest);
  if (turned_) turns_.forget(oldest);
  if (recent_since_ >= oldest) return;
  sweep_ = std::exchange(recent_sweep_, {});
  recent_sweep_.include(place_);
  recent_since_ = now;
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
  sweep_.include(place);
  recent_sweep_.include(place);
  if (turned_ || (place.scale == 1 && !is_rotated(place))) return;
  turned_ = true;
  ++revision_;
  for (std::size_t i = 0; i < legs_.size(); ++i) {
    put(turns_.add(legs_.mark(i).time, legs_.mark(i).stamp), turn_row::kScale, 1, 0, 0, 0, 0, 0, 0,
        1);
  }
}

void Path::add_leg(Ticks time, std::uint32_t stamp, const Transform& from, double from_roll,
                   double seconds) {
  moving_ = seconds > 0;
  const double pace = moving_ ? 1 / seconds : 0;
  const auto rate = [pace](double before, double after) { return (after - before) * pace; };
  const Vec3 a = from.position;
  const Vec3 b = place_.position;
  static_assert(path_row::kSpan == path_row::kPosition + 3 &&
                path_row::kVelocity == path_row::kSpan + 1);
  put(legs_.add(time, stamp), path_row::kPosition, a.x, a.y, a.z, seconds, rate(a.x, b.x),
      rate(a.y, b.y), rate(a.z, b.z));
  if (!turned_) return;
  const Quat p = from.rotation;
  const Quat q = place_.rotation;
  const std::span<std::uint32_t> turn = turns_.add(time, stamp);
  put(turn, turn_row::kScale, from.scale, rate(from.scale, place_.scale));
  put(turn, turn_row::kRoll, from_roll - 360 * std::round(from_roll / 360), rate(from_roll, roll_));
  put(turn, turn_row::kRotation, p.x, p.y, p.z, p.w);
  put(turn, turn_row::kRotationRate, rate(p.x, q.x), rate(p.y, q.y), rate(p.z, q.z),
      rate(p.w, q.w));
}

std::uint32_t Path::needs(Rows legs) const {
  const bool moves = legs.count() > 1 || legs_.row(legs.first)[path_row::kSpan] != 0;
  return (moves ? kMoves : 0) | (turned_ ? kTurns : 0);
}

void Path::write_place(std::size_t leg, Ticks time, std::uint32_t* words) const {
  const auto real = [](std::uint32_t word) { return double{std::bit_cast<float>(word)}; };
  const double since =
      std::min(to_seconds(time - legs_.mark(leg).time), real(legs_.row(leg)[path_row::kSpan]));
  const auto along = [&](std::span<const std::uint32_t> row, std::size_t value, std::size_t rate,
                         std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) {
      *words++ = real_word(real(row[value + i]) + real(row[rate + i]) * since);
    }
  };
  along(legs_.row(leg), path_row::kPosition, path_row::kVelocity, 3);
  if (!turned_) return put({words, 5}, 0, 1, 0, 0, 0, 1);
  along(turns_.row(leg), turn_row::kScale, turn_row::kScaleRate, 1);
  along(turns_.row(leg), turn_row::kRotation, turn_row::kRotationRate, 4);
}

void Path::write(Rows legs, Ticks now, std::uint32_t* rows, std::uint32_t* turns) const {
  std::ranges::copy(legs_.rows(legs), rows);
  for (std::size_t i = legs.first; i <= legs.last; ++i, rows += path_row::kWords) {
    rows[path_row::kAge] =
        real_word(static_cast<double>(now - legs_.mark(i).time) * (1.0 / kSecond));
  }
  if (turned_) std::ranges::copy(turns_.rows(legs), turns);
}

}  // namespace virga::particles
