// The part of a table that lasts from frame to frame. It holds the paths of a crowd of moving
// instances, so that each writes only its newest leg, and a renderer uploads only that.
#pragma once

#include <optional>
#include <span>

#include "base/memory.hpp"
#include "particles/path.hpp"

namespace virga::particles {

/// Where some legs of a path stand in a table.
struct PathPlace {
  std::uint32_t address = 0, turn_address = 0;
  double lead = 0;  ///< Their ages count from this many seconds ahead.
};

class Shelf {
 public:
  /// What one path has on it.
  struct Berth {
    std::uint64_t shelf = 0;
    std::uint32_t path_revision = 0;
    std::uint32_t address = 0, legs = 0;  ///< Its room, for so many legs.
    std::uint64_t first = 0, end = 0;     ///< The serials of the legs in it.
    Ticks until = 0;                      ///< From which their ages count back.
  };

  /// Four words that have changed.
  struct Change {
    std::uint32_t address;
    std::array<std::uint32_t, 4> words;
  };

  /// For a frame of a table whose constants end at the address `start`. Returns where the shelf
  /// ends. Whenever it starts afresh, it takes the next of `ids`.
  std::uint32_t open(std::uint32_t start, std::uint64_t& ids);
  void close() { id_ = wanted_ = askers_ = 0; }

  /// Brings a path up to date in `words`, unless it is not worth a place, or there is none.
  /// `salt` keeps paths from all being written anew in the same frame.
  std::optional<PathPlace> keep(Berth& berth, const Path& path, Rows legs, Ticks now,
                                std::uint64_t salt, std::uint32_t* words);

  /// 0 for a table that keeps nothing.
  [[nodiscard]] std::uint64_t id() const { return end_ > start_ ? id_ : 0; }
  /// Counts its frames. Between `start` and `end`, each differs from the last only by `changes`.
  [[nodiscard]] std::uint64_t frame() const { return frame_; }
  [[nodiscard]] std::uint32_t start() const { return start_; }
  [[nodiscard]] std::uint32_t end() const { return end_; }
  [[nodiscard]] std::span<const Change> changes() const { return changes_; }

 private:
  std::uint64_t id_ = 0, frame_ = 0;
  std::uint32_t start_ = 0, next_ = 0, end_ = 0;
  // Of this frame:
  std::uint64_t wanted_ = 0;  ///< The room that its paths would take.
  std::uint32_t askers_ = 0;
  bool overflowed_ = false;
  Array<Change> changes_;
};

}  // namespace virga::particles
