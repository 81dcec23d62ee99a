// What the shaders of a liquid's styles are given, whoever runs them.
#pragma once

#include "surface/sheet.hpp"
#include "surface/sight.hpp"

namespace virga::surface {

/// The samplers of the `lit` style, in the order of `Sheet::Image`.
inline constexpr std::array kSheetSamplers{"virga_shape", "virga_specks", "virga_colors",
                                           "virga_body", "virga_flow"};

/// The uniforms of one sheet.
class SheetValues {
 public:
  /// `texels` is the size of the texture that holds its colours.
  SheetValues(const LiquidBatch& liquid, const Sight& sight, const liquid::skin::Window& window,
              const Sheet& sheet, Point texels);
  /// They point into this.
  [[nodiscard]] std::array<Uniform, 7> uniforms() const;

 private:
  Mat4 to_clip_{};
  std::array<float, 4> cells_{}, places_{}, images_{}, tint_{};
  std::array<float, 1> z_{}, dot_{};
};

/// How the `classic` style draws its circles.
struct Splats {
  float side = 0;         ///< In spacings.
  float blur = 0;         ///< Its standard deviation, over that side.
  double resolution = 1;  ///< Of the buffer, as a part of the view's.

  static Splats of(const Batch& batch, const Sight& sight);
};

/// The depth of the liquid's plane, as a linear function of a place on the screen.
std::array<float, 3> plane_depths(const Sight& sight);

}  // namespace virga::surface
