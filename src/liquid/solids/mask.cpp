// Samples stand at the middles of pixels. The first is one pixel outside the mask, where it is
// open, so that the outline closes at the border.
#include "liquid/solids/mask.hpp"

#include <cstring>
#include <set>

#include "base/text.hpp"

namespace virga::liquid {
namespace {

constexpr int kChunk = Contours::kChunk;
/// The side of a block that is painted pixel by pixel, and not halved again.
constexpr int kBrush = 8;
/// The least half-width of a painted chain, in pixels. A thinner line would have gaps.
constexpr double kThinnest = 0.75;

/// Pixels from `left`, `low` up to, and without, `right`, `high`.
struct Block {
  int left, low, right, high;
};

std::size_t index_of(const Mask& mask, int x, int y) {
  return static_cast<std::size_t>(y) * mask.columns + x;
}

Bounds bounds_of(const Mask& mask, const Block& block) {
  return {mask.origin + Point{1.0 * block.left, 1.0 * block.low} * mask.pixel,
          mask.origin + Point{1.0 * block.right, 1.0 * block.high} * mask.pixel};
}

void trace_chunk(const Mask& mask, TileKey key, Contours& contours) {
  Contours::Samples samples{};
  const int left = key.x * kChunk - 1, low = key.y * kChunk - 1;
  const int from = std::max(left, 0), to = std::min(left + Contours::kSamples, mask.columns);
  for (int y = std::max(low, 0); y < std::min(low + Contours::kSamples, mask.rows); ++y) {
    std::copy_n(&mask.pixels[index_of(mask, from, y)], to - from, &samples[y - low][from - left]);
  }
  contours.trace(key, samples);
}

/// The pixels that one edit has changed.
class Changes {
 public:
  explicit Changes(const Mask& mask) : mask_(mask) {}

  void include(const Block& block) {
    for (int y = block.low / kChunk; y <= block.high / kChunk; ++y) {
      for (int x = block.left / kChunk; x <= block.right / kChunk; ++x) chunks_.insert({y, x});
    }
    bounds_.include(bounds_of(mask_, block).grown(mask_.pixel));
  }

  std::vector<Bounds> trace(Contours& contours) const {
    std::vector<Bounds> places;
    for (const TileKey key : chunks_) {
      trace_chunk(mask_, key, contours);
      const Bounds chunk = contours.bounds_of(key);
      places.push_back(
          {{std::max(chunk.min.x, bounds_.min.x), std::max(chunk.min.y, bounds_.min.y)},
           {std::min(chunk.max.x, bounds_.max.x), std::min(chunk.max.y, bounds_.max.y)}});
    }
    return places;
  }

 private:
  const Mask& mask_;
  std::set<TileKey> chunks_;
  Bounds bounds_;
};

struct Brush {
  Mask& mask;
  const Region& region;
  bool solid;
  double widening;
  Changes changes;

  /// In pixels, and exact within `limit` of them.
  [[nodiscard]] double distance(double x, double y, double limit) const {
    const Point p = mask.origin + Point{x, y} * mask.pixel;
    return (region.distance(p, limit * mask.pixel + widening) - widening) / mask.pixel;
  }

  /// Halves the block, so that time goes only where the region is.
  void paint(const Block& block) {
    const auto [left, low, right, high] = block;
    const int width = right - left, height = high - low;
    const double radius = length({width / 2.0, height / 2.0});
    const double gap = distance(left + width / 2.0, low + height / 2.0, radius + 1);
    if (gap > radius) return;
    if (gap < -radius || std::max(width, height) <= kBrush) {
      paint_pixels(block, gap < -radius);
    } else if (width > height) {
      paint({left, low, left + width / 2, high});
      paint({left + width / 2, low, right, high});
    } else {
      paint({left, low, right, low + height / 2});
      paint({left, low + height / 2, right, high});
    }
  }

  void paint_pixels(const Block& block, bool covered) {
    bool changed = false;
    for (int y = block.low; y < block.high; ++y) {
      for (int x = block.left; x < block.right; ++x) {
        const double part = covered ? 1 : std::clamp(0.5 - distance(x + 0.5, y + 0.5, 1), 0.0, 1.0);
        // Rounded up a little, so that two shapes which share a side leave no seam.
        const auto cover = static_cast<int>(255 * part + 0.51);
        std::uint8_t& pixel = mask.pixels[index_of(mask, x, y)];
        const int value = solid ? std::max<int>(pixel, cover) : std::min<int>(pixel, 255 - cover);
        changed = changed || value != pixel;
        pixel = static_cast<std::uint8_t>(value);
      }
    }
    if (changed) changes.include(block);
  }
};

}  // namespace

Status Mask::check() const {
  if (columns < 1 || rows < 1 || std::int64_t{columns} * rows > kMaxMaskPixels) {
    return Error{join("a mask's 'columns' and 'rows' must be above 0, and make at most ",
                      kMaxMaskPixels, " pixels, but are ", columns, " and ", rows)};
  }
  if (!(pixel >= kMinPixel && pixel <= kWorldReach)) {
    return Error{join("a mask's 'pixel' must be finite, and at least ", kMinPixel / kSpacing,
                      " of a spacing")};
  }
  if (!within(origin, kWorldReach) || !within(bounds().max, kWorldReach)) {
    return Error{join("a mask's 'origin' must be finite, and all of it within the limit of ",
                      kMaxReach, " spacings from the origin")};
  }
  return {};
}

Bounds Mask::bounds() const { return bounds_of(*this, {0, 0, columns, rows}); }

Contours Mask::trace() const {
  Contours contours(origin - Point{pixel, pixel} * 0.5, pixel);
  for (int y = 0; y <= rows / kChunk; ++y) {
    for (int x = 0; x <= columns / kChunk; ++x) trace_chunk(*this, {y, x}, contours);
  }
  return contours;
}

std::vector<Bounds> Mask::paint(const Region& region, bool solid, Contours& contours) {
  const double widening = region.thick() ? 0 : std::max(kThinnest * pixel - kSpacing / 2, 0.0);
  const Bounds reach = region.bounds().grown(widening + 2 * pixel);
  const auto index = [this](double offset, int size) {
    return static_cast<int>(std::clamp(offset / pixel, 0.0, 1.0 * size));
  };
  const Point low = reach.min - origin, high = reach.max - origin;
  const Block block{index(low.x, columns), index(low.y, rows), index(high.x, columns),
                    index(high.y, rows)};
  Brush brush{*this, region, solid, widening, Changes(*this)};
  if (block.left < block.right && block.low < block.high) brush.paint(block);
  return brush.changes.trace(contours);
}

std::vector<Bounds> Mask::write(int column, int row, int width, std::span<const std::uint8_t> block,
                                Contours& contours) {
  Changes changes(*this);
  for (int y = row; !block.empty(); ++y, block = block.subspan(width)) {
    // In runs, since a host may hand over its whole picture for the sake of a few pixels.
    for (int x = 0; x < width; x += kChunk) {
      const int run = std::min(kChunk, width - x);
      std::uint8_t* const to = &pixels[index_of(*this, column + x, y)];
      if (std::memcmp(to, &block[x], run) == 0) continue;
      std::memmove(to, &block[x], run);
      changes.include({column + x, y, column + x + run, y + 1});
    }
  }
  return changes.trace(contours);
}

}  // namespace virga::liquid
