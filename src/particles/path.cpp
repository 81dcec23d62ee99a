#include "particles/path.hpp"

namespace virga::particles {

void Path::reset(const Transform& place) {
  ++revision_;
  legs_.reset(path_row::kWords);
  turns_.reset(turn_row::kWords);
  walker_.reset();
  jump(place, kLongAgo, 0);
}

void Path::jump(const Transform& place, Ticks now, std::uint32_t stamp) {
  interrupt();
  const LegRows leg = add_leg(now, stamp, walker_.turns_at(place));
  walker_.go_to(place);
  walker_.stand(leg);
}

void Path::detour(const Transform& place, Ticks now, std::uint32_t stamp) {
  const Transform before = walker_.place();
  std::array<std::uint32_t, 3> velocity{};
  std::copy_n(&legs_.row(legs_.at(now - 1))[path_row::kVelocity], 3, velocity.begin());
  jump(place, now, stamp);
  std::ranges::copy(velocity, &legs_.last_row()[path_row::kVelocity]);
  jump(before, now, stamp + 1);
}

double Path::travel(const Transform& place, Ticks from, Ticks to) {
  const std::uint32_t stamp = legs_.last_mark().stamp;
  if (!is_at(place)) {
    const LegRows leg = add_leg(from, stamp, walker_.turns_at(place));
    return walker_.travel(place, to_seconds(to - from), leg);
  }
  if (is_moving()) walker_.stand(add_leg(from, stamp, has_turned()));
  return 0;
}

void Path::restamp(std::uint32_t stamp) {
  interrupt();
  legs_.each([stamp](auto& mark, auto /*row*/) { mark.stamp = stamp; });
}

void Path::shift(Vec3 offset) {
  ++revision_;
  legs_.each([offset](auto& /*mark*/, auto row) { shift_leg(row.data(), offset); });
  walker_.shift(offset);
}

void Path::forget(Ticks oldest, Ticks now) {
  legs_.forget(oldest);
  if (has_turned()) turns_.forget(oldest);
  walker_.forget(oldest, now);
}

void Path::follow(const Walker& walker) {
  if (walker.has_turned() && !has_turned()) begin_turns();
  walker_ = walker;
}

void Path::add(Ticks time, const LegRows& leg) {
  const LegRows own = add_leg(time, legs_.last_mark().stamp, has_turned());
  std::copy(leg.path + path_row::kPosition, leg.path + path_row::kWords,
            own.path + path_row::kPosition);
  if (own.turn != nullptr) std::copy_n(leg.turn, turn_row::kUsed, own.turn);
}

LegRows Path::add_leg(Ticks time, std::uint32_t stamp, bool turns) {
  if (turns && !has_turned()) begin_turns();
  return {legs_.add(time, stamp).data(), turns ? turns_.add(time, stamp).data() : nullptr};
}

void Path::begin_turns() {
  ++revision_;
  for (std::size_t i = 0; i < legs_.size(); ++i) {
    write_no_turn(turns_.add(legs_.mark(i).time, legs_.mark(i).stamp).data());
  }
}

std::uint32_t Path::needs(Rows legs) const {
  const bool moves = legs.count() > 1 || legs_.row(legs.first)[path_row::kSpan] != 0;
  return (moves ? kMoves : 0) | (has_turned() ? kTurns : 0);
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
  if (!has_turned()) {
    std::ranges::transform(std::array{1, 0, 0, 0, 1}, words, real_word);
    return;
  }
  along(turns_.row(leg), turn_row::kScale, turn_row::kScaleRate, 1);
  along(turns_.row(leg), turn_row::kRotation, turn_row::kRotationRate, 4);
}

void Path::write(Rows legs, Ticks now, std::uint32_t* rows, std::uint32_t* turns) const {
  std::ranges::copy(legs_.rows(legs), rows);
  for (std::size_t i = legs.first; i <= legs.last; ++i, rows += path_row::kWords) {
    rows[path_row::kAge] = age_word(now - legs_.mark(i).time);
  }
  if (has_turned()) std::ranges::copy(turns_.rows(legs), turns);
}

}  // namespace virga::particles
