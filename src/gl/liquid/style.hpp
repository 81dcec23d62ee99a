// One way to draw a liquid.
#pragma once

#include "gl/painter.hpp"
#include "surface/sight.hpp"

namespace virga::gl {

class LiquidStyle {
 public:
  LiquidStyle() = default;
  LiquidStyle(const LiquidStyle&) = delete;
  LiquidStyle& operator=(const LiquidStyle&) = delete;
  virtual ~LiquidStyle() = default;

  virtual Status prepare(const looks::Styling& styling) = 0;
  /// For a layer that has been prepared. It draws nothing without a program.
  virtual Status draw(const Batch& batch, const surface::Sight& sight) = 0;
  virtual void sweep() = 0;
};

std::unique_ptr<LiquidStyle> make_particles_style(Context& context);
std::unique_ptr<LiquidStyle> make_classic_style(Context& context);
std::unique_ptr<LiquidStyle> make_lit_style(Context& context);
Recipe particles_recipe();
Recipe classic_recipe();
Recipe lit_recipe();

/// Rectangles in a buffer, whose corners are attribute 0.
class Rectangles {
 public:
  /// Left, bottom, right and top.
  using Sides = std::array<float, 4>;

  explicit Rectangles(Context& context);
  void upload(std::span<const Sides> all);
  void draw() const;

 private:
  Context& context_;
  Object layout_, buffer_;
  std::vector<Vec2> corners_;
};

}  // namespace virga::gl
