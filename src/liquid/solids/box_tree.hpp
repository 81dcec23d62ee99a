// A bounding-box tree over a sequence whose neighbours lie near each other.
#pragma once

#include <cstddef>
#include <cstdint>
#include "base/memory.hpp"

#include "liquid/space.hpp"

namespace virga::liquid {

/// Each box bounds `kFan` consecutive boxes of the level below, so the tree needs no links, and
/// finds its items in their own order.
class BoxTree {
 public:
  static constexpr std::size_t kFan = 4;

  /// New items have empty boxes. The tree is whole again once all that changed are refitted.
  void resize(std::size_t size);
  /// Brings the boxes above the items from `begin` to `end` up to date.
  void refit(std::size_t begin, std::size_t end);

  [[nodiscard]] std::size_t size() const { return levels_.empty() ? 0 : levels_[0].size(); }
  Bounds& operator[](std::size_t item) { return levels_[0][item]; }
  const Bounds& operator[](std::size_t item) const { return levels_[0][item]; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] std::size_t bytes() const;

  /// Whether `test(item)` holds for an item whose box meets `within`. It stops at the first.
  template <class Test>
  [[nodiscard]] bool any(const Bounds& within, const Test& test) const {
    return bounds_.meets(within) && any_below(levels_.size() - 1, 0, within, test);
  }

 private:
  template <class Test>
  [[nodiscard]] bool any_below(std::size_t level, std::size_t first, const Bounds& within,
                               const Test& test) const {
    const Array<Bounds>& boxes = levels_[level];
    for (std::size_t i = first; i < std::min(first + kFan, boxes.size()); ++i) {
      if (!boxes[i].meets(within)) continue;
      if (level == 0 ? test(i) : any_below(level - 1, i * kFan, within, test)) return true;
    }
    return false;
  }

  Array<Array<Bounds>> levels_;  ///< The items first. The last has `kFan` at most.
  Bounds bounds_;
};

}  // namespace virga::liquid
