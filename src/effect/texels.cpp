// Noise and smoke, in loops that the compiler can vectorise.
#include "effect/texels.hpp"

#include <array>

#include "base/hash.hpp"

namespace virga::effect::texels {
namespace {

constexpr int kSide = Tile::kSide;
using Row = std::array<float, kSide>;

/// The `n`th of four numbers in 0..1 that a hash holds.
float draw(std::uint64_t hash, int n) {
  return static_cast<float>((hash >> (16 * n)) & 0xffff) / 65535;
}

/// Adds gradient noise with `cells` lattice cells across the tile.
void add_octave(Tile& tile, std::uint64_t seed, int cells, float amplitude) {
  const int step = Tile::kSide / cells;
  // By distance from a lattice point, from 1 - step to step - 1 texels.
  std::vector<float> offsets;
  std::vector<float> weights;
  for (int d = 1 - step; d < step; ++d) {
    offsets.push_back(static_cast<float>(d) / static_cast<float>(step));
    weights.push_back(ramp(1, 0, std::abs(offsets.back())));
  }
  const int reach = 2 * step - 1;
  for (int cell = 0; cell < cells * cells; ++cell) {
    const std::uint64_t hash = hash_with(hash_with(seed, cells), cell);
    const float gx = amplitude * (2 * draw(hash, 0) - 1);
    const float gy = amplitude * (2 * draw(hash, 1) - 1);
    // Each octave is shifted, or all would be 0 together at the coarsest lattice points.
    const int left = cell % cells * step + 3 * cells + 1 - step;
    const int top = cell / cells * step + 5 * cells + 1 - step;
    for (int y = 0; y < reach; ++y) {
      const float along_y = gy * offsets[y];
      const float weight = weights[y];
      tile.change_row(left, top + y, reach, [&](float& value, int x) {
        value += (gx * offsets[x] + along_y) * weight * weights[x];
      });
    }
  }
}

/// The height of heaped domes at three scales, like a cauliflower's; mostly within -1..1.
Tile billows(std::uint64_t seed) {
  Tile sum;
  float amplitude = 1.5f;
  for (int cells = 4; cells <= 16; cells *= 2) {
    const int step = Tile::kSide / cells;
    Tile domes;
    for (int cell = 0; cell < cells * cells; ++cell) {
      const std::uint64_t hash = hash_with(hash_with(seed, cells), cell);
      const int cx = cell % cells * step + static_cast<int>(draw(hash, 0) * 0.8f * step);
      const int cy = cell / cells * step + static_cast<int>(draw(hash, 1) * 0.8f * step);
      const float top = mix(0.75f, 1, draw(hash, 2));
      for (int dy = -step; dy <= step; ++dy) {
        domes.change_row(cx - step, cy + dy, 2 * step + 1, [=](float& height, int x) {
          const int dx = x - step;
          const float drop =
              static_cast<float>(dx * dx + dy * dy) / static_cast<float>(step * step);
          height = std::max(height, top - 1.3f * drop);
        });
      }
    }
    for (int y = 0; y < Tile::kSide; ++y) {
      for (int x = 0; x < Tile::kSide; ++x) sum.at(x, y) += amplitude * (domes.at(x, y) - 0.62f);
    }
    amplitude *= 0.5f;
  }
  return sum;
}

/// A place along one axis of a tile: a value, and the share of the way to the next.
struct Between {
  int first = 0;
  float share = 0;

  Between() = default;
  explicit Between(float at)
      : first(floor_to_int(at * kSide)), share(at * kSide - static_cast<float>(first)) {}
};

/// The noise that swirls the smoke. Two samples of it slide in one direction as the smoke ages, so
/// their interpolation along the other is done once for all ages.
class Swirls {
 public:
  Swirls() {
    const Tile noise = fractal(3);
    for (int i = 0; i < kSide; ++i) {
      const Between column(0.33f * coordinate(i, kSide) + 0.1f);
      const Between row(0.33f * -coordinate(i, kSide) + 0.6f);
      for (int y = 0; y < kSide; ++y) {
        const auto across = [&](Between x) {
          return mix(noise.at(x.first, y), noise.at(x.first + 1, y), x.share);
        };
        upright_.at(i, y) = across(column);
        turned_.at(y, i) = across(row);
      }
    }
  }

  void set_age(float age) {
    age_ = age;
    for (int i = 0; i < kSide; ++i) {
      columns_[i] = Between(0.33f * coordinate(i, kSide) + 0.12f * age + 0.4f);
    }
  }

  void sample(int row, Row& a, Row& b) {
    const Between y(0.33f * -coordinate(row, kSide) - 0.12f * age_);
    const float *low = &upright_.at(0, y.first), *high = &upright_.at(0, y.first + 1);
    for (int i = 0; i < kSide; ++i) a[i] = mix(low[i], high[i], y.share);
    for (int i = 0; i < kSide; ++i) {
      const Between x = columns_[i];
      b[i] = mix(turned_.at(x.first, row), turned_.at(x.first + 1, row), x.share);
    }
  }

 private:
  Tile upright_, turned_;
  std::array<Between, kSide> columns_{};
  float age_ = 0;
};

void paint_puff(Swirls& swirls, const Tile& heaps, float age, std::uint8_t* corner,
                std::size_t stride) {
  const float radius = mix(0.97f, 0.76f, squared(1 - age));
  const float zoom = 0.34f / mix(1, 1.55f, age);
  const float swirl = mix(0.035f, 0.075f, age);
  const float erosion = age * age;
  // `above` is the surface's height above this row, for the slope that the light falls on. A
  // running mean blurs the shadows, as scattering does.
  constexpr float kLag = 0.25f;
  Row above{}, xs{}, a{}, b{}, lumps{}, alphas{}, greys{};
  for (int i = 0; i < kSide; ++i) xs[i] = coordinate(i, kSide);
  swirls.set_age(age);
  for (int row = 0; row < kSide; ++row) {
    const float y = -coordinate(row, kSide);
    swirls.sample(row, a, b);
    for (int i = 0; i < kSide; ++i) {
      lumps[i] = heaps.sample(zoom * xs[i] + swirl * a[i], zoom * y + swirl * b[i]);
    }
    for (int i = 0; i < kSide; ++i) {
      const float r2 = xs[i] * xs[i] + y * y;
      const float ball = 1 - r2 / squared(radius);
      const float height = ball + 0.45f * lumps[i];
      const float slope = (height - above[i]) * (kLag * kSide / 2);
      const float light = mix(0.11f, 0.05f, age) * slope / std::sqrt(1 + 0.25f * slope * slope);
      const float grey = 0.83f + light + mix(0.12f, 0.05f, age) * lumps[i];
      const float thinned = 0.55f + 0.6f * lumps[i] + 0.5f * a[i];
      const float depth = mix(height, thinned < height ? thinned : height, age);
      const float cover = ramp(0, mix(0.8f, 1.1f, age), depth - 0.45f * erosion);
      // The margin lets the first visible row see a real slope.
      const bool outside = r2 > 1.1f;
      above[i] = mix(above[i], height, outside ? 0 : kLag);
      alphas[i] = cover * ramp(0.97f, 0.65f, r2);
      greys[i] = outside ? 0.8f : grey;
    }
    std::uint8_t* rgba = corner + stride * static_cast<std::size_t>(row);
    for (std::size_t i = 0; i < kSide; ++i) {
      rgba[4 * i] = rgba[4 * i + 1] = rgba[4 * i + 2] = to_byte(greys[i]);
      rgba[4 * i + 3] = to_byte(alphas[i]);
    }
  }
}

}  // namespace

Tile fractal(std::uint64_t seed) {
  Tile tile;
  float amplitude = 1.6f;
  for (int cells = 4; cells <= 32; cells *= 2) {
    add_octave(tile, seed, cells, amplitude);
    amplitude *= 0.55f;
  }
  return tile;
}

void paint_puffs(Image& image, std::span<const float> ages) {
  Swirls swirls;
  const Tile heaps = billows(9);
  const auto width = static_cast<std::size_t>(image.width);
  for (std::size_t cell = 0; cell < ages.size(); ++cell) {
    const std::size_t left = cell * kSide % width, top = cell * kSide / width * kSide;
    paint_puff(swirls, heaps, ages[cell], &image.rgba[4 * (top * width + left)], 4 * width);
  }
}

}  // namespace virga::effect::texels
