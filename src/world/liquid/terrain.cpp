#include "world/liquid/terrain.hpp"

#include "base/text.hpp"
#include "base/vectors.hpp"
#include "effect/limits.hpp"
#include "world/flat_keys.hpp"

namespace virga::world {
namespace {

using effect::Field;
using effect::Section;

/// The image's alpha, blended between its pixels, at `u` from its left and `v` from its bottom.
std::uint8_t alpha_at(const Image& image, double u, double v) {
  const double x = std::clamp(u * image.width - 0.5, 0.0, image.width - 1.0);
  const double y = std::clamp((1 - v) * image.height - 0.5, 0.0, image.height - 1.0);
  const auto left = static_cast<int>(x);
  const auto top = static_cast<int>(y);
  const auto along = [&](int row) {
    const std::uint8_t* alphas = &image.rgba[std::size_t{4} * row * image.width + 3];
    const double a = alphas[std::size_t{4} * left];
    return a + (alphas[std::size_t{4} * std::min(left + 1, image.width - 1)] - a) * (x - left);
  };
  const double upper = along(top);
  const double lower = along(std::min(top + 1, image.height - 1));
  return static_cast<std::uint8_t>(std::lround(upper + (lower - upper) * (y - top)));
}

void paint(const Image& image, MaskPlan& mask) {
  auto pixel = mask.pixels.begin();
  for (int row = 0; row < mask.def.rows; ++row) {
    for (int column = 0; column < mask.def.columns; ++column) {
      *pixel++ = alpha_at(image, (column + 0.5) / mask.def.columns, (row + 0.5) / mask.def.rows);
    }
  }
}

/// Through a liquid, so that these shapes have the same edges as those that are built later.
Status build(effect::Reader& reader, const Field& shapes, float spacing, MaskPlan& mask) {
  Result<liquid::Liquid> liquid = liquid::Liquid::create({.spacing = spacing});
  if (!liquid) return liquid.error();
  const Result<liquid::SolidId> solid = liquid->add_mask(mask.def, mask.pixels);
  if (!solid) return solid.error();
  for (const Section& shape : shapes.sections()) {
    if (Status built = liquid->build(*solid, read_shape(reader, shapes, shape)); !built) {
      return built;
    }
  }
  std::ranges::copy(*liquid->mask_pixels(*solid), mask.pixels.begin());
  return {};
}

}  // namespace

void read_terrain(effect::Reader& reader, const Section& keys, float spacing, const Image* image,
                  MaskPlan& mask) {
  const Vec2 center = read_vec2(reader, keys["center"]);
  const Vec2 size = read_vec2(reader, keys["size"]);
  const double pixel = reader.constant_or(keys["pixel"], spacing);
  const double columns = std::round(size.x / pixel);
  const double rows = std::round(size.y / pixel);
  if (std::min(columns, rows) < 1) reader.fail(keys["size"], "must be at least one 'pixel'");
  if (columns * rows > limits::kMaskPixels) {
    reader.fail(keys["size"], join("and 'pixel' make ", columns * rows,
                                   " pixels, past the limit of ", limits::kMaskPixels));
  }
  if (!reader.spend(keys["size"], limits::kPixels, columns * rows)) return;
  const liquid::MaskDef sample{{}, static_cast<float>(pixel), 1, 1};
  if (const auto fits = liquid::Liquid::create({.spacing = spacing})->add_mask(sample); !fits) {
    return reader.fail(keys["pixel"], join("does not suit the 'spacing': ", fits.error().message));
  }

  const Vec2 covered{static_cast<float>(columns * pixel), static_cast<float>(rows * pixel)};
  mask.def = {center - covered * 0.5f, static_cast<float>(pixel), static_cast<int>(columns),
              static_cast<int>(rows)};
  const Field shapes = keys["shapes"];
  mask.pixels.assign(static_cast<std::size_t>(columns * rows), shapes ? 0 : 255);
  if (image != nullptr) paint(*image, mask);
  if (!shapes) return;
  if (const Status built = build(reader, shapes, spacing, mask); !built) {
    reader.fail(shapes, "cannot be drawn: " + built.error().message);
  }
}

}  // namespace virga::world
