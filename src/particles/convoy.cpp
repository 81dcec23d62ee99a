#include "particles/convoy.hpp"

#include <cstring>

namespace virga::particles {
namespace {

/// In quads. With its slack and the rest of a table, it fits in the smallest texture of any GL.
constexpr double kLargestConvoy = 2.5e6;

/// Frame times waver.
std::uint32_t with_slack(std::uint64_t frames) {
  return static_cast<std::uint32_t>(frames + frames / 8 + 4);
}

}  // namespace

bool Convoy::add_frame(Ticks ticks) {
  while (end_ - first_ > 1 && age_of(first_ + 1) + ticks > memory_) ++first_;
  const std::uint64_t count = end_ - first_;
  if (count == frames_) {
    if (static_cast<double>(count) * lanes_ * quads_ > 2 * kLargestConvoy) return false;
    const auto expected = static_cast<std::uint64_t>(memory_ / ticks);
    lay_out(with_slack(std::clamp(expected, count, 2 * count)), lanes_, quads_);
  }
  times_[end_ % frames_] = std::exchange(now_, now_ + ticks);
  present_ = offset_of(end_++);
  return true;
}

std::optional<std::uint32_t> Convoy::take_lane(Ticks memory) {
  const Ticks frames = std::max(memory, memory_) / age_of(end_ - 1) + 1;
  if (static_cast<double>(frames) * (used_ + 16) * quads_ > kLargestConvoy) return std::nullopt;
  if (!free_.empty()) {
    const std::uint32_t lane = free_.back();
    free_.pop_back();
    return lane;
  }
  // An odd number keeps a lane's legs from competing for the same cache sets.
  if (used_ == lanes_) lay_out(frames_, (lanes_ + lanes_ / 4 + 16) | 1, quads_);
  return used_++;
}

void Convoy::give_back(std::uint32_t lane) { free_.push_back(lane); }

void Convoy::lay_out(std::uint32_t frames, std::uint32_t lanes, std::uint32_t quads) {
  Convoy old;
  old.frames_ = std::exchange(frames_, frames);
  old.lanes_ = std::exchange(lanes_, lanes);
  old.quads_ = std::exchange(quads_, quads);
  old.words_ = std::exchange(words_, Array<std::uint32_t>(frames * frame_words()));
  old.times_ = std::exchange(times_, Array<Ticks>(frames));
  ++edition_;
  for (std::uint64_t frame = first_; frame < end_; ++frame) {
    times_[frame % frames_] = old.times_[frame % old.frames_];
    present_ = offset_of(frame);
    const std::size_t was = old.offset_of(frame);
    for (std::uint32_t lane = 0; lane < used_; ++lane) {
      const LegRows rows = leg(present_, lane);
      std::copy_n(old.leg(was, lane).path, 4 * old.quads_, rows.path);
      if (quads_ != old.quads_) write_no_turn(rows.turn);
    }
  }
}

void Convoy::shift(Vec3 offset) {
  ++edition_;
  for (std::size_t i = 0; i < words_.size(); i += std::size_t{4} * quads_) {
    shift_leg(&words_[i], offset);
  }
}

void Convoy::hand_back(std::uint32_t lane, std::uint64_t first, std::uint64_t end, Ticks now,
                       Path& path) {
  if (end < end_) now += age_of(end);
  // After a gap, it may have come to rest anywhere.
  bool moved = first < first_ || path.is_moving();
  for (std::uint64_t frame = std::max(first, first_); frame < end; ++frame) {
    const LegRows rows = leg(offset_of(frame), lane);
    const bool moves = rows.path[path_row::kSpan] != 0;
    if (!std::exchange(moved, moves) && !moves) continue;
    const Ticks near = now - age_of(frame);
    const std::uint32_t lag = rows.path[path_row::kAge] - static_cast<std::uint32_t>(near);
    path.add(near + static_cast<std::int32_t>(lag), rows);
  }
}

std::uint64_t Convoy::frame_at(Ticks age) const {
  std::uint64_t frame = first_;
  for (std::uint64_t count = end_ - first_; count > 1; count -= count / 2) {
    if (age_of(frame + count / 2) > age) frame += count / 2;
  }
  return frame;
}

void Convoy::fit(Copy& copy, std::uint64_t first, std::uint64_t& ids) const {
  const std::uint64_t count = end_ - first;
  if (copy.id != 0 && copy.edition == edition_ && count <= copy.frames) return;
  copy = {.id = ++ids,
          .edition = edition_,
          .frames = first == first_ ? frames_ : std::min(with_slack(count), frames_),
          .stride = lanes_ * quads_};
}

void Convoy::write(Copy& copy, std::uint64_t first, std::uint32_t* words,
                   std::uint32_t* rows) const {
  copy.end = std::max({copy.end, first_, end_ - std::min<std::uint64_t>(end_, copy.frames)});
  for (; copy.end < end_; ++copy.end) {
    std::memcpy(words + std::size_t{4} * copy.address(copy.end), &words_[offset_of(copy.end)],
                sizeof *words * 4 * quads_ * used_);
  }
  for (std::uint64_t frame = first; frame < end_; ++frame, rows += path_row::kWords) {
    rows[frame_row::kAge] = age_word(age_of(frame));
    rows[frame_row::kLegs] = copy.address(frame) - lane_word(0);
  }
}

}  // namespace virga::particles
