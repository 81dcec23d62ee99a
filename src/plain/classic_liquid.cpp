#include "plain/classic_liquid.hpp"

#include "liquid/skin/skin.hpp"
#include "plain/pixels.hpp"
#include "surface/patterns.hpp"
#include "surface/shading.hpp"

namespace virga::plain {
namespace {

constexpr int kCircleTexels = 128;
/// The grid has about this many cells to a circle's side, and no circle has fewer than the least.
constexpr double kCellsInACircle = 10, kLeastCells = 3;
constexpr double kLeastCellPixels = 1.5, kMostCells = 1e6;

}  // namespace

Status ClassicLiquid::find_circle(const Batch& batch, const FileReader& reader, float share) {
  const auto& given = batch.styling->textures;
  if (given.empty()) {
    if (!texture_ && share == share_) return {};
    circle_width_ = circle_height_ = kCircleTexels;
    circle_.resize(std::size_t{kCircleTexels} * kCircleTexels);
    surface::blur_circle(0.5 - surface::kBlurReach * share, share, kCircleTexels, circle_);
    texture_.reset();
    share_ = share;
  } else if (texture_ != given[0].texture) {
    const Result<Image> image = shrunk(*given[0].texture, reader, kCircleTexels);
    if (!image) return image.error();
    circle_width_ = image->width;
    circle_height_ = image->height;
    circle_.clear();
    for (std::size_t i = 0; i < image->rgba.size(); i += 4) {
      circle_.push_back(
          static_cast<std::uint8_t>((image->rgba[i] * image->rgba[i + 3] + 127) / 255));
    }
    texture_ = given[0].texture;
  }
  return {};
}

void ClassicLiquid::splat(const LiquidBatch& liquid, double side) {
  clear_.assign(static_cast<std::size_t>(columns_) * rows_, 1);
  for (std::size_t i = 0; i < liquid.positions.size(); ++i) {
    // One that could fall between nodes is larger and fainter.
    const double cells = side * liquid.size_of(i) / cell_, width = std::max(cells, kLeastCells);
    const auto strength = static_cast<float>(cells * cells / (width * width * 255));
    const surface::Point corner = (liquid::wide(liquid.positions[i]) - first_) * (1 / cell_) -
                                  surface::Point{width, width} * 0.5;
    const auto node = [](double at, int count) {
      return static_cast<int>(std::clamp(at + 1, 0.0, 1.0 * count));
    };
    const int left = node(corner.x, columns_), right = node(corner.x + width, columns_);
    // In texels, with 16 bits of fraction.
    const double across = (circle_width_ * 65536.0 - 2) / width;
    for (int y = node(corner.y, rows_); y < node(corner.y + width, rows_) && left < right; ++y) {
      const int up = std::clamp(static_cast<int>((y - corner.y) / width * circle_height_), 0,
                                circle_height_ - 1);
      const std::uint8_t* texels =
          &circle_[static_cast<std::size_t>(liquid.to_effect.y < 0 ? up : circle_height_ - 1 - up) *
                   circle_width_];
      float* clear = &clear_[static_cast<std::size_t>(y) * columns_];
      const auto step = static_cast<int>(across);
      for (int x = left, at = static_cast<int>((left - corner.x) * across); x < right;
           ++x, at += step) {
        clear[x] *= 1 - static_cast<float>(texels[at >> 16]) * strength;
      }
    }
  }
}

void ClassicLiquid::cut(const Batch& batch, const Paint& paint, Triangles& into) const {
  const LiquidBatch& liquid = *batch.liquid;
  const auto color = [&](std::string_view name) {
    const std::span<const float> own = batch.setting(name);
    const auto [r, g, b, a] = liquid.tint;
    return paint.pack({own[0] * r, own[1] * g, own[2] * b, own[3] * a});
  };
  const std::uint32_t border_color = color("u_border_color"), fill_color = color("u_fill_color");
  const float threshold = std::max(batch.setting("u_threshold")[0], 1e-3f);
  const float border = std::max(batch.setting("u_border")[0], threshold);
  for (int y = 0; y + 1 < rows_; ++y) {
    const auto corners = [&](int left, int right, std::uint32_t rgba) {
      const auto at = [&](int u, int v) {
        return Vertex{static_cast<float>((first_.x + u * cell_) * liquid.to_effect.x),
                      static_cast<float>((first_.y + v * cell_) * liquid.to_effect.y), liquid.z,
                      rgba};
      };
      return std::array{at(left, y), at(right, y), at(left, y + 1), at(right, y + 1)};
    };
    const float *low = &clear_[static_cast<std::size_t>(y) * columns_], *high = low + columns_;
    const auto filled = [&](int x) { return 1 - std::max(low[x], high[x]) >= border; };
    for (int x = 0; x + 1 < columns_; ++x) {
      const std::array field{1 - low[x], 1 - low[x + 1], 1 - high[x], 1 - high[x + 1]};
      if (std::ranges::max(field) < threshold) continue;
      if (!filled(x) || !filled(x + 1)) {
        if (border > threshold) into.cut(corners(x, x + 1, border_color), field, threshold, border);
        into.cut(corners(x, x + 1, fill_color), field, border);
        continue;
      }
      const int left = x;
      while (x + 2 < columns_ && filled(x + 2)) ++x;
      into.quad(corners(left, x + 1, fill_color));
    }
  }
}

Status ClassicLiquid::make(const Batch& batch, const surface::Sight& sight,
                           const FileReader& reader, const Paint& paint, Triangles& into) {
  const LiquidBatch& liquid = *batch.liquid;
  const auto splats = surface::Splats::of(batch, sight);
  if (Status found = find_circle(batch, reader, splats.blur); !found) return found;

  const double side = splats.side * double{liquid.source->def().spacing};
  float largest = liquid.sizes.count > 0 ? 0 : 1;
  for (std::size_t i = 0; i < liquid.sizes.count; ++i)
    largest = std::max(largest, liquid.size_of(i));
  const surface::Sight::Part seen =
      sight.part_of(liquid::skin::extent_of(liquid.positions).grown(side * largest));
  if (seen.bounds.empty() || !(seen.scale > 0) || !(side > 0)) return {};
  const surface::Point size = seen.bounds.max - seen.bounds.min;
  // It doubles, and keeps to the world, so that the outline does not swim as the view moves.
  const double least =
      std::max({kLeastCellPixels / seen.scale, std::sqrt(size.x * size.y / kMostCells),
                (size.x + size.y) / kMostCells});
  if (!(least < side * liquid::kMaxReach)) return {};
  for (cell_ = side / kCellsInACircle; cell_ < least;) cell_ *= 2;
  first_ = surface::Point{std::floor(seen.bounds.min.x / cell_) - 2,
                          std::floor(seen.bounds.min.y / cell_) - 2} *
           cell_;
  columns_ = static_cast<int>(size.x / cell_) + 7;
  rows_ = static_cast<int>(size.y / cell_) + 7;
  splat(liquid, side);
  cut(batch, paint, into);
  return {};
}

}  // namespace virga::plain
