// What each particle keeps for life, oldest first. The sort never moves it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include "base/memory.hpp"

#include "virga/liquid/particles.hpp"

namespace virga::liquid {

/// Makes room for `size` items and a few more. Doubling would waste a liquid's memory.
template <class T>
void make_room(Array<T>& column, std::size_t size) {
  if (column.capacity() < size) column.reserve(size + column.capacity() / 16 + 64);
}

/// The particles that were made in one tick: those from `first` to the next cohort's.
struct Cohort {
  ParticleId first{};
  std::uint64_t tick = 0;
};

/// A particle that is struck off leaves a gap, so that indices hold until the gaps are closed.
class Roster {
 public:
  /// Where a particle that is gone is renumbered to.
  static constexpr std::uint32_t kNowhere = ~0u;

  /// What new particles have in common.
  struct Entry {
    std::uint32_t color = 0, group = 0, expiry = 0;
    std::uint64_t user = 0;
    std::uint64_t born = 0;  ///< A tick, no earlier than that of the last.
  };

  Array<ParticleId> ids;
  Array<std::uint32_t> colors;

  // Each of these is empty until some particle has a value other than 0. See `get` and `set`.

  /// The index of each one's `GroupId`, 0 for none.
  Array<std::uint32_t> groups;
  Array<std::uint64_t> users;
  /// The low bits of the tick at whose end each goes, 0 for never.
  Array<std::uint32_t> expiries;

  /// Where each stood before the last tick, in the host's units. Empty unless `Views` needs it.
  Array<Vec2> previous;

  Array<Cohort> cohorts;
  std::uint64_t next_id = 1;

  template <class T>
  [[nodiscard]] static T get(const Array<T>& column, std::uint32_t index) {
    return column.empty() ? 0 : column[index];
  }
  template <class T>
  void set(Array<T>& column, std::uint32_t index, T value) {
    if (column.empty() && value == 0) return;
    make_room(column, size());
    column.resize(size());
    column[index] = value;
  }

  /// With the gaps.
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(ids.size()); }
  [[nodiscard]] std::uint32_t count() const { return size() - gaps_; }
  [[nodiscard]] bool has_gaps() const { return gaps_ > 0; }
  [[nodiscard]] bool gone(std::uint32_t index) const {
    return index / 64 < gone_.size() && (gone_[index / 64] >> (index % 64) & 1) != 0;
  }

  [[nodiscard]] std::optional<std::uint32_t> find(ParticleId id) const;
  /// The index of the oldest particle. There must be one.
  std::uint32_t oldest();
  /// The tick at whose end, or after which, a particle was made.
  [[nodiscard]] std::uint64_t born(std::uint32_t index) const;
  /// The first index whose particle was born after `tick`.
  [[nodiscard]] std::uint32_t first_born_after(std::uint64_t tick) const;

  /// Appends `count` particles.
  void add(const Entry& entry, std::uint32_t count);
  void strike(std::uint32_t index);
  /// Sets `to[i]` to the new index of the particle that was at `i`.
  void close_gaps(Array<std::uint32_t>& to);
  /// Drops the cohorts that have died out.
  void prune_cohorts();

  [[nodiscard]] std::size_t bytes() const;

 private:
  Array<std::uint64_t> gone_;  ///< A bit for each index, as far as the last gap.
  std::uint32_t gaps_ = 0;
  std::uint32_t oldest_ = 0;  ///< All before it are gone.
};

}  // namespace virga::liquid
