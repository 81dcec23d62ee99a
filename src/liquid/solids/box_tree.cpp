#include "liquid/solids/box_tree.hpp"

#include "liquid/buffer.hpp"

namespace virga::liquid {
namespace {

Bounds around_group(const Array<Bounds>& boxes, std::size_t first) {
  Bounds all;
  for (std::size_t i = first; i < std::min(first + BoxTree::kFan, boxes.size()); ++i) {
    all.include(boxes[i]);
  }
  return all;
}

std::size_t groups_in(std::size_t size) { return (size + BoxTree::kFan - 1) / BoxTree::kFan; }

}  // namespace

void BoxTree::resize(std::size_t size) {
  std::size_t level = 0;
  for (;; size = groups_in(size), ++level) {
    const bool fresh = level == levels_.size();
    if (fresh) levels_.emplace_back();
    levels_[level].resize(size);
    if (fresh && size > 0) levels_[level][0] = bounds_;  // It stands above the old top.
    if (size <= kFan) break;
  }
  levels_.resize(level + 1);
}

void BoxTree::refit(std::size_t begin, std::size_t end) {
  if (levels_.empty()) return;
  for (std::size_t level = 1; level < levels_.size(); ++level) {
    begin /= kFan;
    end = groups_in(end);
    for (std::size_t i = begin; i < end; ++i) {
      levels_[level][i] = around_group(levels_[level - 1], i * kFan);
    }
  }
  bounds_ = around_group(levels_.back(), 0);
}

std::size_t BoxTree::bytes() const {
  std::size_t bytes = bytes_of(levels_);
  for (const auto& level : levels_) bytes += bytes_of(level);
  return bytes;
}

}  // namespace virga::liquid
