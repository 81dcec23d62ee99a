// The legs of emitters that travel on one clock, kept frame by frame with a lane for each. A frame
// is then one stretch of memory to write and to upload, and its age is written once for all.
#pragma once

#include <cstdint>
#include <optional>

#include "base/memory.hpp"
#include "particles/path.hpp"

namespace virga::particles {

class Convoy {
 public:
  /// The last frames, as a table keeps them.
  struct Copy {
    std::uint64_t id = 0;  ///< While this stays, only frames are added. 0: it holds none.
    std::uint64_t edition = 0;
    std::uint64_t end = 0;                 ///< The number of the next frame.
    std::uint32_t start = 0;               ///< Its address.
    std::uint32_t frames = 0, stride = 0;  ///< It has room for so many, each of so many quads.

    [[nodiscard]] std::uint32_t address(std::uint64_t frame) const {
      return start + static_cast<std::uint32_t>(frame % frames) * stride;
    }
    [[nodiscard]] std::uint32_t end_address() const { return start + frames * stride; }
  };

  /// Begins the next frame, in which every lane must get a leg. False if it has outgrown its limit.
  [[nodiscard]] bool add_frame(Ticks ticks);
  /// Nothing if it would grow too large with a path of this length.
  std::optional<std::uint32_t> take_lane(Ticks memory);
  void give_back(std::uint32_t lane);
  /// Keeps at least this much of the past, from now on.
  void remember(Ticks memory) { memory_ = std::max(memory_, memory); }
  /// Legs have turn rows from now on.
  void allow_turns() {
    if (quads_ == kLegQuads) lay_out(frames_, lanes_, kTurnedQuads);
  }
  /// A lane's place in the present frame, which began at `time` by the lane's own clock. That may
  /// be a tick out of step with the others'.
  LegRows next_leg(std::uint32_t lane, Ticks time) {
    const LegRows rows = leg(present_, lane);
    rows.path[path_row::kAge] = static_cast<std::uint32_t>(time);
    return rows;
  }
  void shift(Vec3 offset);

  /// Adds a lane's legs of the frames before `end` to its path. Its own clock then showed `now`.
  void hand_back(std::uint32_t lane, std::uint64_t first, std::uint64_t end, Ticks now, Path& path);

  [[nodiscard]] std::uint64_t first_frame() const { return first_; }
  [[nodiscard]] std::uint64_t end_frame() const { return end_; }
  [[nodiscard]] Ticks age_of(std::uint64_t frame) const { return now_ - times_[frame % frames_]; }
  /// The frame that was in force so long ago, or else the first.
  [[nodiscard]] std::uint64_t frame_at(Ticks age) const;
  /// Whether few of its lanes are in use.
  [[nodiscard]] bool is_sparse() const {
    return lanes_ > 64 && 8 * (used_ - free_.size()) < lanes_;
  }
  /// A lane's `run_row::kLane`.
  [[nodiscard]] std::uint32_t lane_word(std::uint32_t lane) const { return 1 + lane * quads_; }

  /// Sizes a copy for the frames from `first` on. Whenever it starts afresh, it takes one of `ids`.
  void fit(Copy& copy, std::uint64_t first, std::uint64_t& ids) const;
  /// Brings it up to date in a table's `words`, and writes a `frame_row` for each of those frames.
  void write(Copy& copy, std::uint64_t first, std::uint32_t* words, std::uint32_t* rows) const;

 private:
  static constexpr std::uint32_t kTurnedQuads = kLegQuads + quads_for(turn_row::kUsed);

  [[nodiscard]] std::size_t frame_words() const { return std::size_t{4} * quads_ * lanes_; }
  [[nodiscard]] std::size_t offset_of(std::uint64_t frame) const {
    return static_cast<std::size_t>(frame % frames_) * frame_words();
  }
  LegRows leg(std::size_t offset, std::uint32_t lane) {
    std::uint32_t* row = &words_[offset + std::size_t{4} * quads_ * lane];
    return {row, quads_ == kLegQuads ? nullptr : row + path_row::kWords};
  }
  void lay_out(std::uint32_t frames, std::uint32_t lanes, std::uint32_t quads);

  Array<std::uint32_t> words_;  ///< A ring of frames,
  Array<Ticks> times_;          ///< and when each began.
  std::uint32_t frames_ = 0, lanes_ = 0, quads_ = kLegQuads;
  std::uint64_t first_ = 0, end_ = 0;
  std::size_t present_ = 0;  ///< The last frame's offset.
  std::uint64_t edition_ = 0;
  Ticks now_ = 0, memory_ = 0;
  std::uint32_t used_ = 0;  ///< No lane from this on has been taken.
  Array<std::uint32_t> free_;
};

}  // namespace virga::particles
