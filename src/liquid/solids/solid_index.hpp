// Finds solids by their boxes, while they come, go and move.
#pragma once

#include <cstdint>
#include <span>
#include "base/memory.hpp"

#include "liquid/solids/box_tree.hpp"

namespace virga::liquid {

/// New solids go at the end of a `BoxTree`, and each subtree is sorted as it fills up: so no edit
/// rebuilds the whole, and no search has to. The order in which solids are found depends on
/// history.
class SolidIndex {
 public:
  void add(std::uint32_t solid, const Bounds& box);
  void remove(std::uint32_t solid);
  /// Changes one box.
  void update(std::uint32_t solid, const Bounds& box);
  /// Changes one of many boxes. Call `refit` after the last.
  void shift(std::uint32_t solid, const Bounds& box);
  void refit();

  /// Whether `test(solid)` holds for one whose box meets `within`.
  template <class Test>
  [[nodiscard]] bool any(const Bounds& within, const Test& test) const {
    return tree_.any(within, [&](std::size_t i) { return test(solids_[i]); });
  }

  [[nodiscard]] std::size_t bytes() const;

 private:
  struct Entry {
    Bounds box;
    std::uint32_t solid;
  };

  static void halve(std::span<Entry> entries, std::size_t capacity);
  void sort(std::size_t begin, std::size_t end);
  void rebuild();

  BoxTree tree_;
  Array<std::uint32_t> solids_;  ///< In the tree's order.
  Array<std::uint32_t> places_;  ///< In that order, by solid.
  Array<std::uint32_t> shifted_;
  Array<Entry> entries_;
  std::size_t removed_ = 0, changes_ = 0;  ///< Since it was last rebuilt.
};

}  // namespace virga::liquid
