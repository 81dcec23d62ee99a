#include "liquid/skin/grid.hpp"

namespace virga::liquid::skin {

Window Window::round(const Bounds& box, double cell, int margin, Point shifted) {
  const auto tile = [cell](double x, double phase) {
    return static_cast<std::int64_t>(std::floor((x / cell - phase) / kSide));
  };
  const Point min = box.min + shifted, max = box.max + shifted;
  const std::int64_t left = tile(min.x, kPhase.x) - margin;
  const std::int64_t bottom = tile(min.y, kPhase.y) - margin;
  return {cell,
          left,
          bottom,
          static_cast<int>(tile(max.x, kPhase.x) + 1 + margin - left),
          static_cast<int>(tile(max.y, kPhase.y) + 1 + margin - bottom),
          shifted};
}

Tiles Window::tiles_of(const Bounds& box) const {
  const Window part = round(box, cell, 0, shifted);
  const auto x = static_cast<int>(part.left - left), y = static_cast<int>(part.bottom - bottom);
  return Tiles{x, y, x + part.columns, y + part.rows}.within(all());
}

void Patch::clear(const Window& window) {
  window_ = window;
  marks_.assign(static_cast<std::size_t>(window.columns) * window.rows, 0);
}

void Patch::mark(std::span<const Drop> drops) {
  // In batches, so that no store waits for its address to be worked out.
  std::array<int, 64> tiles{};
  const auto tile = [](float coordinate) { return static_cast<int>(coordinate * (1.0f / kSide)); };
  std::uint8_t* marks = marks_.data();
  for (std::size_t first = 0; first < drops.size(); first += tiles.size()) {
    const std::size_t count = std::min(tiles.size(), drops.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      const Vec2& place = drops[first + i].place;
      tiles[i] = tile(place.y) * window_.columns + tile(place.x);
    }
    for (std::size_t i = 0; i < count; ++i) marks[tiles[i]] = 1;
  }
}

void Patch::close(int margin) {
  strips_.clear();
  for (Array<Run>& runs : runs_) runs.clear();
  for (int y = margin; y + margin < window_.rows; ++y) {
    const std::size_t first = strips_.size();
    for (int x = margin; x + margin < window_.columns; ++x) {
      if (!marked(x, y - margin) && !marked(x, y) && !marked(x, y + margin)) continue;
      if (strips_.size() == first || strips_.back().right < x - margin) {
        strips_.push_back({x - margin, y, x, y + 1});
      }
      strips_.back().right = x + 1 + margin;
    }
    for (const int scale : {1, 2}) {
      const int side = kSide * scale, width = window_.width(scale);
      for (int row = y * side; row < (y + 1) * side; ++row) {
        for (const Tiles& strip : strips().subspan(first)) {
          Run& run = runs_[scale - 1].emplace_back();
          run.begin = row * width + strip.left * side;
          run.end = row * width + strip.right * side;
        }
      }
    }
  }
}

}  // namespace virga::liquid::skin
