// Finds numbered items by place.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include "base/memory.hpp"

#include "liquid/buffer.hpp"
#include "liquid/space.hpp"

namespace virga::liquid {

/// No item.
inline constexpr std::uint32_t kNobody = ~0u;

/// Squares that wrap round a table, so that its size follows the count of items however far apart
/// they lie. A search thus meets strangers too, which the caller tells by their distance.
class PointGrid {
 public:
  /// Empties it, for items numbered below `numbers`, about `count` of which will lie in `bounds`.
  void reset(const Bounds& bounds, double pitch, std::size_t count, std::size_t numbers) {
    scale_ = 1 / pitch;
    // So far below that truncation rounds down.
    origin_ = bounds.min - Point{4096, 4096} * pitch;
    const Point span = (bounds.max - bounds.min) * scale_ + Point{4, 4};
    const double most = 2.0 * static_cast<double>(count) + 1024;
    const std::size_t size =
        std::bit_ceil(static_cast<std::size_t>(std::min(span.x * span.y, most)));
    const bool fits = span.x * span.y <= static_cast<double>(size);
    stride_ =
        fits ? static_cast<std::uint32_t>(span.x) : static_cast<std::uint32_t>(size / 13 * 8 | 1);
    mask_ = static_cast<std::uint32_t>(size - 1);
    squares_.assign(size, {});
    next_.resize(numbers);
  }

  /// A search can pass over the items of one `family`.
  void add(std::uint32_t item, Point place, std::uint32_t family = 0) {
    add_to(square_of(place), item, family);
  }

  /// Calls `visit(item)` for all within half the pitch of `place`, and some more. Squares that hold
  /// only the family `skipped` are left out.
  template <class Visit>
  void each_near(Point place, std::uint32_t skipped, const Visit& visit) const {
    const std::uint32_t first = square_at((place - origin_) * scale_ - Point{0.5, 0.5});
    std::array<std::uint32_t, 4> heads{};
    std::size_t count = 0;
    for (const std::uint32_t square : {first, first + 1, first + stride_, first + stride_ + 1}) {
      const Square& it = squares_[square & mask_];
      // Empty squares and the skipped family's come in no order that a branch could foresee.
      heads[count] = it.head;
      count += static_cast<std::size_t>(it.family != skipped) &
               static_cast<std::size_t>(it.head != kNobody);
    }
    for (std::size_t i = 0; i < count; ++i) each_from(heads[i], visit);
  }

  /// The same for the one square that holds `place`.
  template <class Visit>
  void each_at(Point place, std::uint32_t skipped, const Visit& visit) const {
    const Square& it = squares_[square_of(place) & mask_];
    if (it.family != skipped) each_from(it.head, visit);
  }

  /// Calls `visit(square)` for each square that `box` meets.
  template <class Visit>
  void each_square(const Bounds& box, const Visit& visit) const {
    const Point low = (box.min - origin_) * scale_, high = (box.max - origin_) * scale_;
    const std::uint32_t columns = whole(high.x) - whole(low.x), rows = whole(high.y) - whole(low.y);
    for (std::uint32_t y = 0, first = square_at(low); y <= rows; ++y, first += stride_) {
      for (std::uint32_t x = 0; x <= columns; ++x) visit(first + x);
    }
  }
  /// Adds the next item in turn to one square, and returns its number.
  std::uint32_t append(std::uint32_t square) {
    const auto item = static_cast<std::uint32_t>(next_.size());
    next_.push_back(kNobody);
    add_to(square, item, 0);
    return item;
  }
  template <class Visit>
  void each_in(std::uint32_t square, const Visit& visit) const {
    each_from(squares_[square & mask_].head, visit);
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_of(squares_, next_); }

 private:
  /// Only crushed particles lie thicker than this, and the limit keeps their cost linear.
  static constexpr int kMostInSquare = 128;
  static constexpr std::uint32_t kMixed = kNobody - 1;

  struct Square {
    std::uint32_t head = kNobody, family = kNobody;
  };

  static std::uint32_t whole(double at) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(at));
  }
  [[nodiscard]] std::uint32_t square_at(Point at) const {
    return whole(at.x) + whole(at.y) * stride_;
  }
  [[nodiscard]] std::uint32_t square_of(Point place) const {
    return square_at((place - origin_) * scale_);
  }
  void add_to(std::uint32_t square, std::uint32_t item, std::uint32_t family) {
    Square& it = squares_[square & mask_];
    next_[item] = it.head;
    it = {item, ((it.head == kNobody) | (it.family == family)) ? family : kMixed};
  }
  template <class Visit>
  void each_from(std::uint32_t item, const Visit& visit) const {
    for (int left = kMostInSquare; item != kNobody && left > 0; item = next_[item], --left) {
      visit(item);
    }
  }

  Point origin_{};
  double scale_ = 1;
  std::uint32_t stride_ = 0, mask_ = 0;
  Array<Square> squares_;
  Array<std::uint32_t> next_;
};

}  // namespace virga::liquid
