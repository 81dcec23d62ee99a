#include "liquid/skin/grid.hpp"

namespace virga::liquid::skin {

Window Window::round(const Bounds& box, double cell, int margin) {
  const auto tile = [cell](double x, double phase) {
    return static_cast<std::int64_t>(std::floor((x / cell - phase) / kSide));
  };
  const std::int64_t left = tile(box.min.x, kPhase.x) - margin;
  const std::int64_t bottom = tile(box.min.y, kPhase.y) - margin;
  return {cell, left, bottom, static_cast<int>(tile(box.max.x, kPhase.x) + 1 + margin - left),
          static_cast<int>(tile(box.max.y, kPhase.y) + 1 + margin - bottom)};
}

Tiles Window::tiles_of(const Bounds& box) const {
  const Window part = round(box, cell, 0);
  const auto x = static_cast<int>(part.left - left), y = static_cast<int>(part.bottom - bottom);
  return Tiles{x, y, x + part.columns, y + part.rows}.within(all());
}

void Patch::clear(const Window& window) {
  window_ = window;
  marks_.assign(static_cast<std::size_t>(window.columns) * window.rows, 0);
}

void Patch::close() {
  strips_.clear();
  const int columns = window_.columns;
  for (int y = 1; y + 1 < window_.rows; ++y) {
    for (int x = 1; x + 1 < columns; ++x) {
      const int tile = y * columns + x;
      if ((marks_[tile - columns] | marks_[tile] | marks_[tile + columns]) == 0) continue;
      if (strips_.empty() || strips_.back().bottom != y || strips_.back().right < x - 1) {
        strips_.push_back({x - 1, y, x, y + 1});
      }
      strips_.back().right = x + 2;
    }
  }
  for (const int scale : {1, 2}) {
    std::vector<Run>& runs = runs_[scale - 1];
    runs.clear();
    const int side = kSide * scale, width = window_.width(scale);
    for (const Tiles& strip : strips_) {
      for (int y = strip.bottom * side; y < strip.top * side; ++y) {
        runs.push_back({y * width + strip.left * side, y * width + strip.right * side});
      }
    }
  }
}

}  // namespace virga::liquid::skin
