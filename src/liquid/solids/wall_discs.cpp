// Each centre adds a smooth bump to a field, whose level line is the wall.
#include "liquid/solids/wall_discs.hpp"

#include <iterator>

namespace virga::liquid {
namespace {

/// Between samples, in cells.
constexpr double kPitch = 0.25;
/// A bump's radius, in cells, and its height. Together they put the wall 0.3 cell from a row of
/// centres one spacing apart, and nearly as far between two centres as beside one.
constexpr double kBump = 0.64, kHeight = 186;

/// `center` is in samples.
void add_bump(Point center, Contours::Samples& samples) {
  constexpr double kRadius = kBump / kPitch;
  const auto first = [](double at) {
    return std::max(0, static_cast<int>(std::ceil(at - kRadius)));
  };
  const auto last = [](double at) {
    return std::min(Contours::kChunk, static_cast<int>(std::floor(at + kRadius)));
  };
  for (int y = first(center.y); y <= last(center.y); ++y) {
    for (int x = first(center.x); x <= last(center.x); ++x) {
      const Point gap = Point{1.0 * x, 1.0 * y} - center;
      const double fall = std::max(1 - dot(gap, gap) / (kRadius * kRadius), 0.0);
      const int sum = samples[y][x] + static_cast<int>(kHeight * fall * fall);
      samples[y][x] = static_cast<std::uint8_t>(std::min(sum, 255));
    }
  }
}

}  // namespace

Contours WallDiscs::blank() { return {{}, kPitch}; }

Array<Bounds> WallDiscs::set(std::span<const Point> centers, Contours& contours) {
  Array<Disc> discs;
  discs.reserve(centers.size());
  bounds_ = {};
  for (const Point center : centers) {
    discs.push_back({contours.key_of(center), center.x, center.y});
    bounds_.include(Bounds::around(center, kBump + kPitch));
  }
  std::sort(discs.begin(), discs.end());
  Array<Disc> changed;
  std::set_symmetric_difference(discs.begin(), discs.end(), discs_.begin(), discs_.end(),
                                std::back_inserter(changed));
  discs_ = std::move(discs);

  Array<TileKey> keys;
  for (const Disc& disc : changed) {
    const Bounds bump = Bounds::around({disc.x, disc.y}, kBump);
    const TileKey low = contours.key_of(bump.min), high = contours.key_of(bump.max);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) keys.push_back({y, x});
    }
  }
  std::ranges::sort(keys);
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  Array<Bounds> places;
  for (const TileKey key : keys) {
    trace(key, contours);
    places.push_back(contours.bounds_of(key));
  }
  return places;
}

void WallDiscs::trace(TileKey key, Contours& contours) const {
  const Point corner = contours.bounds_of(key).min;
  Contours::Samples samples{};
  for (int y = key.y - 1; y <= key.y + 1; ++y) {
    const TileKey last{y, key.x + 1};
    auto disc = std::ranges::lower_bound(discs_, TileKey{y, key.x - 1}, {}, &Disc::key);
    for (; disc != discs_.end() && disc->key <= last; ++disc) {
      // On a fine lattice, so that each chunk's offset is exact and their borders agree.
      const auto snap = [](double at) { return std::round(at * 0x1p16) / 0x1p16; };
      add_bump((Point{snap(disc->x), snap(disc->y)} - corner) * (1 / kPitch), samples);
    }
  }
  contours.trace(key, samples);
}

Array<Point> WallDiscs::centers() const {
  Array<Point> centers;
  centers.reserve(discs_.size());
  for (const Disc& disc : discs_) centers.push_back({disc.x, disc.y});
  return centers;
}

}  // namespace virga::liquid
