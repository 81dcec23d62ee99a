#include "liquid/skin/stamp.hpp"

#include "liquid/skin/loops.hpp"

namespace virga::liquid::skin {
namespace {

/// Of the density's blur, in cells squared, with that of the bilinear weights.
constexpr float kVariance = 1.67f;
/// A stamp's radius in cells, and its height: a lone particle keeps its area.
constexpr float kStampRadius = 1.2f, kStampHeight = 0.84f;
/// How many times longer than a round one a stamp can be.
constexpr float kLongestStreak = 4;

}  // namespace

std::optional<Stamp> Stamp::of(Vec2 place, Vec2 streak, float weight, const float* densities,
                               const Walls& walls) {
  const int width = walls.width();
  const Corners corners = walls.seen_from(place);
  const float density = corners.of(densities);
  if (density > 0.78f) return {};
  Vec2 rise;
  for (int k = 0; k < 4; ++k) {
    const int i = corners.nodes[k];
    const auto along = [&](int axis, int step) {
      const float* cuts = walls.cuts(axis);
      return (densities[i + step] - densities[i]) * (1 - cuts[i]) +
             (densities[i] - densities[i - step]) * (1 - cuts[i - step]);
    };
    rise = rise + Vec2{along(0, 1), along(1, width)} * (0.5f * corners.weights[k]);
  }
  // On the side of something thick, the bulk speaks for it.
  const float height = kStampHeight * ease(0.78f, 0.6f, density) *
                       ease(0.24f, 0.15f, length(rise)) * (weight < 1 ? 1.2f * weight : 1);
  if (height < 0.01f) return {};
  const Vec2 shift = rise * (0.9f * kVariance / (density + 0.02f));
  const Vec2 center = place + shift * (1 / std::max(length(shift), 1.0f));

  // Only what has company is drawn out far: that is what joins a stream.
  const float speed = length(streak);
  const float company = 0.2f + 0.8f * ease(0.09f, 0.11f, density);
  const Vec2 axis = speed > 1e-6f ? streak * (1 / speed) : Vec2{1, 0};
  // Where a stream has thinned to single particles, each reaches for the next.
  float to_next = 0;
  for (const float away : {-5.0f, -4.0f, -3.0f, 3.0f, 4.0f, 5.0f}) {
    if (density >= 0.2f) break;
    const float there = Corners(place + axis * away, width).of(densities);
    to_next = std::max(to_next, std::abs(away) * ease(0.05f, 0.075f, there));
  }
  const float joining = std::min(0.75f * to_next - 1, 2.2f * speed) * ease(0.2f, 0.13f, density);
  const float stretch = 1 + std::min(std::max(company * speed, joining), kLongestStreak - 1);
  const float half_length = kStampRadius * stretch;
  const float half_width = kStampRadius * (1 - 0.08f * (stretch - 1));
  const float peak = height / (1 + 0.11f * (stretch - 1));
  const Vec2 u = axis * (1 / half_length), v = Vec2{-axis.y, axis.x} * (1 / half_width);
  const Vec2 reach{length(Vec2{axis.x * half_length, axis.y * half_width}),
                   length(Vec2{axis.y * half_length, axis.x * half_width})};
  const auto chief = std::ranges::max_element(corners.weights) - corners.weights.begin();
  const Vec2 way = walls.way(corners.nodes[chief]);
  const Vec2 wall = place_of(corners.x + chief % 2, corners.y + chief / 2, 1) + way;
  return Stamp{place, center, reach, u, v, wall, way, peak};
}

void Stamp::add_to(float* values, const Walls& walls) const {
  vectorised([values, width = 2 * walls.width(), &walls, this] {
    const Stamp it = *this;
    const Vec2 low = center - reach, high = center + reach;
    // Whole vectors may pass its end, where they add 0.
    for (int left = nearest(low.x, 2); left <= nearest(high.x, 2); left += kLanes) {
      for (int y = nearest(low.y, 2); y <= nearest(high.y, 2); ++y) {
        const std::ptrdiff_t first = std::ptrdiff_t{y} * width + left;
        float* row = values + first;
        VIRGA_INDEPENDENT
#pragma GCC unroll 1
        for (int x = 0; x < kLanes; ++x) {
          const Vec2 at = place_of(left + x, y, 2), p = at - it.center;
          const float rest = std::max(1 - squared(dot(p, it.u)) - squared(dot(p, it.v)), 0.0f);
          const float own = dot(at - it.wall, it.way) > 0 ? 0 : it.peak * rest * rest;
          // In a corner, the wall that is nearest to the node is another one.
          row[x] += is_behind(it.place - at, walls.way(first + x, 2)) ? 0 : own;
        }
      }
    }
  });
}

}  // namespace virga::liquid::skin
