#include "surface/sight.hpp"

#include <utility>

namespace virga::surface {

Sight::Sight(const DrawList& list, const LiquidBatch& liquid, Point pixels) : pixels_(pixels) {
  for (std::size_t i = 0; i < 4; ++i) {
    x_[i] = double{list.to_clip[i]} * liquid.to_effect.x;
    y_[i] = double{list.to_clip[4 + i]} * liquid.to_effect.y;
    origin_[i] = double{list.to_clip[8 + i]} * liquid.z + list.to_clip[12 + i];
  }
}

Mat4 Sight::matrix(Point origin, double size) const {
  Mat4 result{};
  const Clip start = clip(origin);
  for (std::size_t i = 0; i < 4; ++i) {
    result[i] = static_cast<float>(x_[i] * size);
    result[4 + i] = static_cast<float>(y_[i] * size);
    result[12 + i] = static_cast<float>(start[i]);
  }
  return result;
}

Point Sight::scales(const Clip& at) const {
  const double inverse = 1 / at[3];
  const auto scale = [&](const Clip& axis) {
    const Point way{(axis[0] - at[0] * axis[3] * inverse) * pixels_.x,
                    (axis[1] - at[1] * axis[3] * inverse) * pixels_.y};
    return length(way) * 0.5 * inverse;
  };
  return {scale(x_), scale(y_)};
}

Sight::Part Sight::part_of(const Bounds& box) const {
  if (box.empty()) return {};
  // Each side of the view cuts the polygon, and adds at most one corner to it.
  std::array<Point, 16> corners{{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
  std::size_t count = 4;
  for (std::size_t side = 0; side < 4; ++side) {
    const auto within = [&](Point p) {
      const Clip at = clip(p);
      return at[3] + (side < 2 ? at[side] : -at[side - 2]);
    };
    const std::array before = corners;
    for (std::size_t i = 0, n = std::min(std::exchange(count, 0), corners.size() / 2); i < n; ++i) {
      const Point a = before[i], b = before[(i + 1) % n];
      const double from = within(a), to = within(b);
      if (from > 0) corners[count++] = a;
      if (from > 0 ? to <= 0 : to > 0) corners[count++] = a + (b - a) * (from / (from - to));
    }
  }
  Part part;
  for (const Point corner : std::span(corners).first(count)) {
    const Point scale = scales(clip(corner));
    if (!std::isfinite(scale.x + scale.y)) return {};
    part.bounds.include(corner);
    part.scale = std::max({part.scale, scale.x, scale.y});
  }
  return part;
}

}  // namespace virga::surface
