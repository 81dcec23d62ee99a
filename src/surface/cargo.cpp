#include "surface/cargo.hpp"

#include "base/hash.hpp"
#include "liquid/skin/loops.hpp"
#include "surface/sheet.hpp"

namespace virga::surface {

using namespace liquid::skin;

Vec2 lots_of(liquid::ParticleId id) {
  const std::uint64_t bits = scramble(static_cast<std::uint64_t>(id));
  return Vec2{static_cast<float>(bits & 0xffff), static_cast<float>(bits >> 48)} * 0x1p-16f;
}

void Cargo::gather(const liquid::Liquid& liquid, Skin& skin) {
  const Patch& patch = skin.patch();
  const std::span<const Vec2> velocities = liquid.velocities();
  const std::span<const liquid::ParticleId> ids = liquid.ids();
  const float metres = 1 / liquid.def().units;
  float *x = vx.reopen(patch), *y = vy.reopen(patch);
  float *noise = mottle.reopen(patch), *weight = weights.reopen(patch);
  const auto motion_of = [=](std::uint32_t i) {
    return Load{{velocities[i].x * metres, velocities[i].y * metres, lots_of(ids[i]).y, 1}};
  };
  spread(skin, motion_of, [=](std::ptrdiff_t i, const auto& sums) {
    const float inverse = 1 / (sums[3] + 1e-30f);
    x[i] = sums[0] * inverse;
    y[i] = sums[1] * inverse;
    noise[i] = sums[2] * inverse;
    weight[i] = sums[3];
  });

  const std::span<const std::uint32_t> rgba = liquid.colors();
  const std::span<const Drop> drops = skin.drops();
  std::uint32_t* color = colors.reopen(patch);
  const std::uint32_t first = drops.empty() ? 0 : rgba[drops[0].index];
  if (std::ranges::all_of(drops, [=](const Drop& drop) { return rgba[drop.index] == first; })) {
    return each_node(patch, 1, [=](std::ptrdiff_t i) { color[i] = weight[i] > 0 ? first : 0; });
  }
  const auto color_of = [=](std::uint32_t i) {
    const auto part = [&](int shift) { return static_cast<float>(rgba[i] >> shift & 255); };
    return Load{{part(0), part(8), part(16), part(24)}};
  };
  spread(skin, color_of, [=](std::ptrdiff_t i, const auto& sums) {
    const float inverse = 1 / (weight[i] + 1e-30f);
    const auto mean = [&](int channel) { return rounded(sums[channel] * inverse); };
    color[i] = texel(mean(0), mean(1), mean(2), mean(3));
  });
}

template <class LoadOf, class Keep>
void Cargo::spread(Skin& skin, const LoadOf& load_of, Keep keep) {
  const Walls& walls = skin.walls();
  const std::ptrdiff_t width = walls.width();
  Load* loads = loads_.open(skin.patch());
  walls.each_batch(skin.drops(), [&](const Shares& shares) {
    // All are written before any is read: to read a vector just after its parts is slow.
    for (std::size_t i = 0; i < shares.drops.size(); ++i)
      batch_[i] = load_of(shares.drops[i].index);
    scatter(shares, walls.width());
  });

  // The pass along x keeps just ahead of that along y, which then finds its rows in the cache.
  row_.resize(width);
  const Load* row = row_.data();
  const std::span<const Tiles> strips = skin.patch().strips();
  auto ahead = strips.begin();
  for (const Tiles& strip : strips) {
    for (; ahead != strips.end() && ahead->bottom <= strip.top; ++ahead) {
      each_row(*ahead, 1, [&](int left, int y, int count) {
        mingle(walls, *ahead, y, 0);
        std::copy_n(row, count, loads + y * width + left);
      });
    }
    each_row(strip, 1, [&](int left, int y, int count) {
      mingle(walls, strip, y, 1);
      VIRGA_INDEPENDENT
      for (std::ptrdiff_t i = 0, end = in_tiles(count); i < end; ++i)
        keep(y * width + left + i, row[i].sums);
    });
  }
}

void Cargo::scatter(const Shares& shares, int width) {
  const std::array steps = Corners({}, width).nodes;
  Load* loads = loads_.data();
  for (std::size_t i = 0; i < shares.drops.size(); ++i) {
    Load* first = loads + shares.first[i];
#pragma GCC unroll 4
    for (int k = 0; k < 4; ++k) {
      const float weight = shares.weights[k][i] + 1e-6f;
      VIRGA_INDEPENDENT
#pragma GCC unroll 1
      for (int c = 0; c < kChannels; ++c) first[steps[k]].sums[c] += batch_[i].sums[c] * weight;
    }
  }
}

// Blurs one row of a strip into `row_`. A trace goes through walls, and twice as far, so that all
// nodes near an edge have a colour.
void Cargo::mingle(const Walls& walls, const Tiles& strip, int y, int axis) {
  const std::ptrdiff_t step = axis == 0 ? 1 : walls.width();
  const std::ptrdiff_t first = y * walls.width() + strip.left * kSide;
  const float* cuts = walls.cuts(axis) + first;
  const Load* from = loads_.data() + first;
  Load* to = row_.data();
  const auto blur = [=](std::ptrdiff_t i, float cut_next, float cut_last) {
    const float next = 0.25f - 0.2499f * cut_next, last = 0.25f - 0.2499f * cut_last;
    VIRGA_INDEPENDENT
#pragma GCC unroll 1
    for (int c = 0; c < kChannels; ++c) {
      const auto at = [&](std::ptrdiff_t nodes) { return from[i + nodes * step].sums[c]; };
      to[i].sums[c] =
          at(0) * (1 - next - last) + at(1) * next + at(-1) * last + (at(3) + at(-3)) * 1e-5f;
    }
  };
  for (std::ptrdiff_t x = strip.left, i = 0; x < strip.right; ++x, i += kSide) {
    if (walls.shore(2).marked(static_cast<int>(x), strip.bottom)) {
      for (std::ptrdiff_t k = i; k < i + kSide; ++k) blur(k, cuts[k], cuts[k - step]);
    } else {
#pragma GCC unroll 8
      for (int k = 0; k < kSide; ++k) blur(i + k, 0, 0);
    }
  }
}

}  // namespace virga::surface
