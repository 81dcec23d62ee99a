// How a camera sees the plane of a liquid.
#pragma once

#include "liquid/space.hpp"
#include "virga/draw_list.hpp"

namespace virga::surface {

using liquid::Bounds;
using liquid::Point;

/// Places are in the host's coordinates.
class Sight {
 public:
  using Clip = std::array<double, 4>;

  /// `pixels` is the size of the viewport.
  Sight(const DrawList& list, const LiquidBatch& liquid, Point pixels);

  [[nodiscard]] Clip clip(Point p) const {
    Clip result{};
    for (std::size_t i = 0; i < 4; ++i) result[i] = x_[i] * p.x + y_[i] * p.y + origin_[i];
    return result;
  }
  /// To clip space from a frame that starts at `origin`, and whose unit is `size`. It stays exact
  /// far from the world's origin.
  [[nodiscard]] Mat4 matrix(Point origin, double size) const;
  [[nodiscard]] Point pixels() const { return pixels_; }
  /// How many pixels a unit at a place covers along x and along y.
  [[nodiscard]] Point scales(const Clip& at) const;

  struct Part {
    Bounds bounds;
    double scale = 0;  ///< Pixels to a unit, where it is nearest.
  };
  /// What is in view of `box`. It may be empty.
  [[nodiscard]] Part part_of(const Bounds& box) const;

 private:
  Clip x_{}, y_{}, origin_{};
  Point pixels_;
};

}  // namespace virga::surface
