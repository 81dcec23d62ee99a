#include "surface/shading.hpp"

#include "looks/styling.hpp"
#include "surface/patterns.hpp"

namespace virga::surface {
namespace {

/// The period of `v_place`, in metres.
constexpr double kPlacePeriod = 64;
/// The buffer has this many texels to a standard deviation of the blur.
constexpr double kTexelsInBlur = 1.1;

std::array<float, 4> side_by_side(Point first, Point second) {
  const Vec2 a = liquid::narrow(first), b = liquid::narrow(second);
  return {a.x, a.y, b.x, b.y};
}

}  // namespace

SheetValues::SheetValues(const LiquidBatch& liquid, const Sight& sight,
                         const liquid::skin::Window& window, const Sheet& sheet, Point texels)
    : tint_{liquid.tint.r, liquid.tint.g, liquid.tint.b, liquid.tint.a},
      z_{liquid.z},
      dot_{sheet.dot} {
  using liquid::skin::kSide;
  const double cell = window.cell;
  const Point corner =
      (window.origin() + Point{sheet.tiles.left * kSide - 0.5, sheet.tiles.bottom * kSide - 0.5}) *
      cell;
  const Point factors = liquid::wide(liquid.to_effect);
  const double up = factors.y < 0 ? -1 : 1, metres = 1.0 / liquid.source->def().units;
  to_clip_ = sight.matrix(corner, cell);
  cells_ = side_by_side(factors * cell, {corner.x * factors.x, corner.y * factors.y});
  const Point start = corner + window.shifted;
  places_ = side_by_side(Point{1, up} * (cell * metres),
                         {std::remainder(start.x * metres, kPlacePeriod),
                          std::remainder(start.y * metres * up, kPlacePeriod)});
  images_ = side_by_side({1 / texels.x, 1 / texels.y}, {static_cast<double>(sheet.look), up});
}

std::array<Uniform, 7> SheetValues::uniforms() const {
  return {{{"virga_sheet", to_clip_},
           {"virga_cells", cells_},
           {"virga_places", places_},
           {"virga_images", images_},
           {"virga_tint", tint_},
           {"virga_z", z_},
           {"virga_dot", dot_}}};
}

Splats Splats::of(const Batch& batch, const Sight& sight) {
  const LiquidBatch& liquid = *batch.liquid;
  const float blur = batch.styling->textures.empty() ? batch.setting("u_blur")[0] : 0;
  const float side = liquid.size + 2 * kBlurReach * blur;
  // What is not known to be blurred needs every pixel.
  const double spacing = liquid.source->def().spacing;
  const double scale =
      sight.part_of(liquid::skin::extent_of(liquid.positions).grown(side * spacing)).scale;
  double resolution = batch.styling->splats.material ? 1 : kTexelsInBlur / (blur * spacing * scale);
  if (const auto given = batch.setting("u_buffer_scale"); !given.empty()) resolution = given[0];
  return {side, blur / (side + 1e-20f), resolution < 1 ? std::max(resolution, 0.01) : 1};
}

std::array<float, 3> plane_depths(const Sight& sight) {
  const Mat4 m = sight.matrix({}, 1);
  const auto minor = [&](std::size_t a, std::size_t b, std::size_t c) {
    const auto two = [&](std::size_t i, std::size_t j) {
      return double{m[i + b]} * m[j + c] - double{m[i + c]} * m[j + b];
    };
    return m[a] * two(4, 12) - m[4 + a] * two(0, 12) + m[12 + a] * two(0, 4);
  };
  const double whole = minor(0, 1, 3);
  return {static_cast<float>(minor(2, 1, 3) / whole), static_cast<float>(minor(0, 2, 3) / whole),
          static_cast<float>(minor(0, 1, 2) / whole)};
}

}  // namespace virga::surface
