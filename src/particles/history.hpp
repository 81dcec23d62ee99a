// Rows of values, each in force from its time until the next row's.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "base/memory.hpp"
#include "particles/ticks.hpp"

namespace virga::particles {

/// The time of a history's first row, which stands for all the past.
inline constexpr Ticks kLongAgo = -kNever / 2;

/// Rows `first` to `last`, both included.
struct Rows {
  std::size_t first = 0, last = 0;
  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(last - first + 1); }
};

template <class T>
class History {
 public:
  /// Several inputs can come at one time. Their stamps tell their rows apart.
  struct Mark {
    Ticks time;
    std::uint32_t stamp;
  };

  void reset(std::size_t row_size) {
    row_size_ = row_size;
    marks_.clear();
    values_.clear();
    erased_ = dropped_ = 0;
  }

  /// The new row, zeroed. Other rows may move.
  std::span<T> add(Ticks time, std::uint32_t stamp) {
    marks_.push_back({time, stamp});
    values_.resize(values_.size() + row_size_);
    return std::span(values_).last(row_size_);
  }

  /// Drops the last row if an input at `time` made it and no burst, the last of which had the stamp
  /// `burst`, has used it. Inputs to a paused instance then take no more room.
  void drop_unused(Ticks time, std::uint32_t burst) {
    if (size() < 2 || last_mark().time != time ||
        last_mark().stamp <= std::max(burst, mark(size() - 2).stamp))
      return;
    marks_.pop_back();
    values_.resize(values_.size() - row_size_);
  }

  /// Drops the rows that ended before `time`, and tells whether there were any.
  bool forget(Ticks time) {
    const std::size_t before = dropped_;
    while (size() > 1 && mark(1).time < time) ++dropped_;
    const bool any = dropped_ != before;
    if (dropped_ > size()) {
      const auto rows = static_cast<std::ptrdiff_t>(dropped_);
      marks_.erase(marks_.begin(), marks_.begin() + rows);
      values_.erase(values_.begin(),
                    values_.begin() + rows * static_cast<std::ptrdiff_t>(row_size_));
      erased_ += std::exchange(dropped_, 0);
    }
    return any;
  }

  std::span<T> last_row() { return std::span(values_).last(row_size_); }

  /// Calls `change(mark, row)` for each row.
  template <class Change>
  void each(const Change& change) {
    for (std::size_t i = dropped_; i < marks_.size(); ++i) {
      change(marks_[i], std::span(values_).subspan(i * row_size_, row_size_));
    }
  }

  [[nodiscard]] std::size_t size() const { return marks_.size() - dropped_; }
  [[nodiscard]] const Mark& mark(std::size_t i) const { return marks_[dropped_ + i]; }
  [[nodiscard]] const Mark& last_mark() const { return marks_.back(); }
  [[nodiscard]] std::span<const T> rows(Rows range) const {
    return std::span(values_).subspan((dropped_ + range.first) * row_size_,
                                      range.count() * row_size_);
  }
  [[nodiscard]] std::span<const T> row(std::size_t i) const { return rows({i, i}); }

  /// The row in force at `time`.
  [[nodiscard]] std::size_t at(Ticks time) const { return last_up_to(time, &Mark::time); }

  /// The same, and quicker if it is the row `guess` or one just after.
  [[nodiscard]] std::size_t at(Ticks time, std::size_t guess) const {
    for (std::size_t i = guess; i < guess + 4 && i + 1 < size() && mark(i).time <= time; ++i) {
      if (mark(i + 1).time > time) return i;
    }
    return at(time);
  }
  /// A row's number among all that it has had.
  [[nodiscard]] std::uint64_t serial(std::size_t i) const { return erased_ + dropped_ + i; }

  /// The rows in force between two times.
  [[nodiscard]] Rows between(Ticks from, Ticks to) const { return {at(from), at(to)}; }

  /// Of `rows`, those for births that followed input `stamp` and came before the next.
  [[nodiscard]] Rows stamped(Rows rows, std::uint32_t stamp) const {
    if (rows.first == rows.last) return rows;
    const std::size_t last = last_up_to(stamp, &Mark::stamp);
    const std::uint32_t own = mark(last).stamp;
    const std::size_t first = own == mark(0).stamp ? 0 : last_up_to(own - 1, &Mark::stamp) + 1;
    return {std::clamp(first, rows.first, rows.last), std::clamp(last, rows.first, rows.last)};
  }

 private:
  template <class Key>
  [[nodiscard]] std::size_t last_up_to(Key key, Key Mark::*field) const {
    if (marks_.back().*field <= key) return size() - 1;
    const std::span<const Mark> later = std::span(marks_).subspan(dropped_ + 1);
    return static_cast<std::size_t>(std::ranges::upper_bound(later, key, {}, field) -
                                    later.begin());
  }

  std::size_t row_size_ = 0;
  std::size_t dropped_ = 0;
  std::uint64_t erased_ = 0;
  Array<Mark> marks_;
  Array<T> values_;
};

}  // namespace virga::particles
