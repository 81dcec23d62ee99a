// Samples stand at the middles of pixels. The first is one pixel outside the mask, where it is
// open, so that the outline closes at the border.
#include "liquid/solids/mask.hpp"

#include <cstring>
#include <utility>

#include "base/text.hpp"
#include "virga/liquid/solids.hpp"

namespace virga::liquid {
namespace {

constexpr int kMaskChunk = Contours::kChunk;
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

/// Calls `visit(pixel, row, column, count)` for each run of a chunk's samples that is in the mask.
template <class Visit>
void each_run(const Mask& mask, TileKey key, const Visit& visit) {
  const int left = key.x * kMaskChunk - 1, low = key.y * kMaskChunk - 1;
  const int from = std::max(left, 0), to = std::min(left + Contours::kSamples, mask.columns);
  for (int y = std::max(low, 0); y < std::min(low + Contours::kSamples, mask.rows); ++y) {
    visit(index_of(mask, from, y), y - low, from - left, to - from);
  }
}

Contours::Samples samples_of(const Mask& mask, TileKey key) {
  Contours::Samples samples{};
  each_run(mask, key, [&](std::size_t pixel, int row, int column, int count) {
    std::copy_n(&mask.pixels[pixel], count, &samples[row][column]);
  });
  return samples;
}

template <class Visit>
void each_chunk(const Mask& mask, const Visit& visit) {
  for (int y = 0; y <= mask.rows / kMaskChunk; ++y) {
    for (int x = 0; x <= mask.columns / kMaskChunk; ++x) visit(TileKey{y, x});
  }
}

Status check_outline(std::int64_t crossings) {
  if (crossings <= kMaxMaskOutline) return {};
  return Error{join("a mask's 'pixels' are too noisy: solid would meet open in ", crossings,
                    " places, and the limit is ", kMaxMaskOutline)};
}

/// The pixels that one edit changes.
class Changes {
 public:
  explicit Changes(Mask& mask) : mask_(mask) {}

  /// Call it before they change.
  void include(const Block& block) {
    for (int y = block.low / kMaskChunk; y <= block.high / kMaskChunk; ++y) {
      for (int x = block.left / kMaskChunk; x <= block.right / kMaskChunk; ++x) {
        if (!before_.contains({y, x})) before_[{y, x}] = samples_of(mask_, {y, x});
      }
    }
    bounds_.include(bounds_of(mask_, block).grown(mask_.pixel));
  }

  /// Traces them, or puts them back if their outline is too long.
  Result<Array<Bounds>> finish(Contours& contours) {
    std::int64_t crossings = mask_.crossings;
    for (const auto& [key, old] : before_) {
      crossings += Contours::crossings(samples_of(mask_, key)) - Contours::crossings(old);
    }
    if (const Status status = check_outline(crossings); !status) {
      undo();
      return status.error();
    }
    mask_.crossings = crossings;
    return trace(contours);
  }

 private:
  void undo() {
    for (const auto& chunk : before_) {
      each_run(mask_, chunk.first, [&](std::size_t pixel, int row, int column, int count) {
        std::copy_n(&chunk.second[row][column], count, &mask_.pixels[pixel]);
      });
    }
  }

  Array<Bounds> trace(Contours& contours) const {
    Array<Bounds> places;
    for (const auto& [key, old] : before_) {
      contours.trace(key, samples_of(mask_, key));
      const Bounds chunk = contours.bounds_of(key);
      places.push_back(
          {{std::max(chunk.min.x, bounds_.min.x), std::max(chunk.min.y, bounds_.min.y)},
           {std::min(chunk.max.x, bounds_.max.x), std::min(chunk.max.y, bounds_.max.y)}});
    }
    return places;
  }

  Mask& mask_;
  Map<TileKey, Contours::Samples> before_;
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
        if (value != pixel && !std::exchange(changed, true)) changes.include(block);
        pixel = static_cast<std::uint8_t>(value);
      }
    }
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

Status Mask::measure() {
  crossings = 0;
  each_chunk(*this, [&](TileKey key) { crossings += Contours::crossings(samples_of(*this, key)); });
  return check_outline(crossings);
}

Bounds Mask::bounds() const { return bounds_of(*this, {0, 0, columns, rows}); }

Contours Mask::trace() const {
  Contours contours(origin - Point{pixel, pixel} * 0.5, pixel);
  each_chunk(*this, [&](TileKey key) { contours.trace(key, samples_of(*this, key)); });
  return contours;
}

Result<Array<Bounds>> Mask::paint(const Region& region, bool solid, Contours& contours) {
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
  return brush.changes.finish(contours);
}

Result<Array<Bounds>> Mask::write(int column, int row, int width,
                                  std::span<const std::uint8_t> block, Contours& contours) {
  Changes changes(*this);
  for (int y = row; !block.empty(); ++y, block = block.subspan(width)) {
    // In runs, since a host may hand over its whole picture for the sake of a few pixels.
    for (int x = 0; x < width; x += kMaskChunk) {
      const int run = std::min(kMaskChunk, width - x);
      std::uint8_t* const to = &pixels[index_of(*this, column + x, y)];
      if (std::memcmp(to, &block[x], run) == 0) continue;
      changes.include({column + x, y, column + x + run, y + 1});
      std::memmove(to, &block[x], run);
    }
  }
  return changes.finish(contours);
}

}  // namespace virga::liquid
