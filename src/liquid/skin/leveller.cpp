#include "liquid/skin/leveller.hpp"

#include "liquid/skin/loops.hpp"

namespace virga::liquid::skin {

void Leveller::flatten(const Patch& patch, Vec2 gravity, const float* total, float* density) {
  if (!std::isnormal(dot(gravity, gravity))) return;
  const Vec2 down = gravity * (1 / length(gravity));
  const int width = patch.window().width();
  groups_.clear();
  count_ = 0;
  vectorised([&] {
    for (const Tiles& strip : patch.strips()) {
      each_row(strip, 1, [&](int left, int y, int count) {
        for (int x = left; x < left + count; x += kSide) choose(density, width, down, x, y);
      });
    }
    for (Group& group : groups_) average(density, width, group);
  });
  for (const Group& group : groups_) {
    for (int k = 0; k < Group::kSize; ++k) {
      // Under another phase, sinking would open a gap.
      const int node = group.nodes[k];
      const float change = group.change[k];
      density[node] += change < 0 ? change * ease(0.3f, 0.1f, total[node] - density[node]) : change;
    }
  }
}

// Of one row of a tile.
void Leveller::choose(const float* density, int width, Vec2 down, int left, int y) {
  const int first = y * width + left;
  const float* row = density + first;
  std::array<float, kSide> strength{}, along_x{}, along_y{};
  int any = 0;
#pragma GCC unroll 1
  for (int i = 0; i < kSide; ++i) {
    strength[i] = ease(0.88f, 0.8f, row[i]) * ease(0.1f, 0.18f, row[i]);
    any |= strength[i] > 0 ? 1 : 0;
  }
  if (any == 0) return;
#pragma GCC unroll 1
  for (std::ptrdiff_t i = 0; i < kSide; ++i) {
    const auto slope = [&](std::ptrdiff_t step, std::ptrdiff_t side) {
      const auto rise = [&](std::ptrdiff_t at) { return row[at + step] - row[at - step]; };
      return rise(i - 2 * side) + rise(i - side) + rise(i) + rise(i + side) + rise(i + 2 * side);
    };
    const Vec2 rise{slope(1, width), slope(width, 1)};
    const Vec2 inward = rise * (1 / (length(rise) + 1e-3f));
    const float facing = dot(inward, down);
    const Vec2 normal = inward + (down - inward) * ease(0.94f, 0.985f, facing);
    strength[i] *= ease(0.3f, 0.8f, facing);
    along_x[i] = normal.y;
    along_y[i] = -normal.x;
  }
  for (int i = 0; i < kSide; ++i) {
    if (strength[i] == 0) continue;
    // The lanes that stay unused are at node 0, and have no strength.
    const std::size_t k = count_++ % Group::kSize;
    Group& group = k == 0 ? groups_.emplace_back() : groups_.back();
    group.nodes[k] = first + i;
    group.x[k] = static_cast<float>(left + i);
    group.y[k] = static_cast<float>(y);
    group.along_x[k] = along_x[i];
    group.along_y[k] = along_y[i];
    group.strength[k] = strength[i];
  }
}

void Leveller::average(const float* density, int width, Group& group) {
  Group::Each<float> own{}, sums{}, weights{}, going = group.strength;
  for (int k = 0; k < Group::kSize; ++k) own[k] = density[group.nodes[k]];
  for (const float reach : {1.5f, 3.0f, 4.5f, 6.0f, 7.5f, 9.0f}) {
    const float falloff = 1 - squared(reach / 10.5f);
    int any = 0;
#pragma GCC unroll 1
    for (int k = 0; k < Group::kSize; ++k) {
      const Vec2 place{group.x[k], group.y[k]},
          way = Vec2{group.along_x[k], group.along_y[k]} * reach;
      const float a = Corners(place + way, width).of(density) - own[k];
      const float b = Corners(place - way, width).of(density) - own[k];
      const float alike = ease(0.34f, 0.18f, std::max(std::abs(a), std::abs(b))) * falloff;
      const float weight = going[k] > 0 ? alike : 0;
      going[k] = weight;
      sums[k] += weight * (a + b);
      weights[k] += 2 * weight;
      any |= weight > 0 ? 1 : 0;
    }
    if (any == 0) break;
  }
  for (int k = 0; k < Group::kSize; ++k) {
    group.change[k] = group.strength[k] * sums[k] / (1 + weights[k]);
  }
}

}  // namespace virga::liquid::skin
