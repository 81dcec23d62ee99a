// The `classic` style: circles add up on a grid, which is cut into a border and a fill.
#pragma once

#include "plain/context.hpp"
#include "surface/sight.hpp"

namespace virga::plain {

class ClassicLiquid {
 public:
  Status make(const Batch& batch, const surface::Sight& sight, const FileReader& reader,
              const Paint& paint, Triangles& into);

 private:
  /// `share` is the blur's standard deviation over the circle's side.
  Status find_circle(const Batch& batch, const FileReader& reader, float share);
  void splat(const LiquidBatch& liquid, double side);
  void cut(const Batch& batch, const Paint& paint, Triangles& into) const;

  // The circle, top row first, and what it was made from.
  std::vector<std::uint8_t> circle_;
  int circle_width_ = 0, circle_height_ = 0;
  std::shared_ptr<const effect::Texture> texture_;
  float share_ = -1;

  // The grid, in the host's coordinates.
  surface::Point first_{};
  double cell_ = 1;
  int columns_ = 0, rows_ = 0;
  std::vector<float> clear_;  ///< What the circles leave uncovered at each node.
};

}  // namespace virga::plain
