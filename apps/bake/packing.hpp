#pragma once

#include <optional>
#include <span>

namespace virga::bake {

struct Rect {
  int x = 0, y = 0, width = 0, height = 0;
};

/// Places rectangles, unturned, in a small area that is nearly square, and returns that. Absent if
/// they do not fit within `max_side`.
std::optional<Rect> pack(std::span<Rect> rects, int max_side);

}  // namespace virga::bake
