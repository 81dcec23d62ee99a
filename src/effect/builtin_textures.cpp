// Every texel must be the same on every platform, so this file keeps to the operations that
// IEEE 754 rounds exactly: + - * /, sqrt, floor, abs, min and max.
#include "effect/builtin_textures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <vector>

#include "base/hash.hpp"
#include "virga/schema.hpp"

namespace virga::effect {
namespace {

float saturate(float x) {
  const float floored = x > 0 ? x : 0;
  return floored < 1 ? floored : 1;
}
float squared(float x) { return x * x; }
float mix(float a, float b, float t) { return a + (b - a) * t; }
float length(float x, float y) { return std::sqrt(x * x + y * y); }

/// Eases from 0 at `from` to 1 at `to`, which may lie on either side of it.
float ramp(float from, float to, float x) {
  const float t = saturate((x - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/// Like a Gaussian, but exactly 0 from |x| = 1 on.
float bell(float x) {
  const float t = saturate(1 - x * x);
  return t * t * t;
}

/// A peak with a long tail, which is at half height at |x| = 1.
float glow(float x) { return 1 / (1 + x * x); }

/// The `n`th of four numbers in 0..1 that a hash holds.
float draw(std::uint64_t hash, int n) {
  return static_cast<float>((hash >> (16 * n)) & 0xffff) / 65535;
}

/// The greatest whole number not above `x`, without the library call of baseline x86-64.
int floor_to_int(float x) {
  const int whole = static_cast<int>(x);
  return x < static_cast<float>(whole) ? whole - 1 : whole;
}

/// A square of values that repeats in both directions. Sampling a baked tile is much cheaper than
/// summing octaves for each texel of a flipbook.
class Tile {
 public:
  static constexpr int kSide = 128;

  float& at(int x, int y) { return values_[index(x, y)]; }
  [[nodiscard]] float at(int x, int y) const { return values_[index(x, y)]; }

  /// Calls `change(value, i)` for the `count` values from (x, y), in loops that can be vectorised.
  template <typename Change>
  void change_row(int x, int y, int count, Change change) {
    const int before_wrap = std::min(count, kSide - static_cast<int>(index(x, 0)));
    float* const first = &at(x, y);
    float* const wrapped = &at(0, y);
    for (int i = 0; i < before_wrap; ++i) change(first[i], i);
    for (int i = before_wrap; i < count; ++i) change(wrapped[i - before_wrap], i);
  }

  /// Interpolates. The period is 1.
  [[nodiscard]] float sample(float u, float v) const {
    const float x = u * kSide;
    const float y = v * kSide;
    const int ix = floor_to_int(x);
    const int iy = floor_to_int(y);
    const float fx = x - static_cast<float>(ix);
    return mix(mix(at(ix, iy), at(ix + 1, iy), fx), mix(at(ix, iy + 1), at(ix + 1, iy + 1), fx),
               y - static_cast<float>(iy));
  }

 private:
  static std::size_t index(int x, int y) {
    return static_cast<std::size_t>(y) % kSide * kSide + static_cast<std::size_t>(x) % kSide;
  }

  std::vector<float> values_ = std::vector<float>(std::size_t{kSide} * kSide);
};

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

/// Fractal noise, mostly within -1..1.
Tile fractal(std::uint64_t seed) {
  Tile tile;
  float amplitude = 1.6f;
  for (int cells = 4; cells <= 32; cells *= 2) {
    add_octave(tile, seed, cells, amplitude);
    amplitude *= 0.55f;
  }
  return tile;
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

struct Texel {
  float alpha = 0;
  float grey = 1;
};

Image blank(int width, int height) {
  return {width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
}

void put(Image& image, int x, int y, Texel texel) {
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(floor_to_int(saturate(value) * 255 + 0.5f));
  };
  const std::size_t at = 4 * (static_cast<std::size_t>(y) * image.width + x);
  image.rgba[at] = image.rgba[at + 1] = image.rgba[at + 2] = byte(texel.grey);
  image.rgba[at + 3] = byte(texel.alpha);
}

/// Runs from -1 at the first texel's centre to 1 at the last's, so that a shape which ends at 1
/// leaves the border clear.
float coordinate(int texel, int count) {
  return static_cast<float>(2 * texel + 1 - count) / static_cast<float>(count - 1);
}

/// Fills an image with `shade(x, y)`, where y is up.
template <typename Shade>
Image paint(int width, int height, Shade shade) {
  Image image = blank(width, height);
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      put(image, column, row, Texel{shade(coordinate(column, width), -coordinate(row, height))});
    }
  }
  return image;
}

Image soft() {
  return paint(64, 64, [](float x, float y) { return bell(length(x, y)); });
}

Image disc() {
  return paint(64, 64, [](float x, float y) { return ramp(1, 0.92f, length(x, y)); });
}

Image ring() {
  return paint(256, 256, [](float x, float y) {
    const float r = length(x, y);
    // The haze inside the rim makes a growing ring read as a wave front.
    const float haze = 0.3f * squared(ramp(0.5f, 0.9f, r)) * ramp(1, 0.88f, r);
    return mix(haze, 1, bell((r - 0.9f) / 0.07f));
  });
}

Image square() {
  return paint(4, 4, [](float, float) { return 1.0f; });
}

Image spark() {
  return paint(32, 64, [](float x, float y) {
    constexpr float kHead = 0.6f;
    if (y > kHead) return 1.2f * bell(length(x, (y - kHead) / (1 - kHead)));
    const float along = ramp(-1, kHead, y);
    return 1.2f * along * bell(x / mix(0.45f, 1, along));
  });
}

Image streak() {
  return paint(16, 64, [](float x, float y) { return bell(x) * squared(1 - y * y); });
}

/// A ray that leaves the centre along `along`, tapering to nothing at `reach`.
float ray(float along, float across, float reach, float width) {
  const float left = saturate(1 - std::abs(along) / reach);
  return left * bell(across / (width * (0.2f + left * left)));
}

constexpr float kSqrtHalf = 0.70710678f;
constexpr float kCos30 = 0.8660254f;

Image star() {
  return paint(128, 128, [](float x, float y) {
    const float r = length(x, y);
    const float major = std::max(std::abs(x), std::abs(y));
    const float minor = std::min(std::abs(x), std::abs(y));
    const float cross = ray(major, minor, 1, 0.2f);
    const float diagonal =
        ray((major + minor) * kSqrtHalf, (major - minor) * kSqrtHalf, 0.5f, 0.1f);
    return 1.1f * cross + 0.45f * diagonal + 0.6f * glow(r / 0.2f) * bell(r);
  });
}

Image flare() {
  const Tile noise = fractal(7);
  return paint(128, 128, [&](float x, float y) {
    const float r = length(x, y);
    // Noise read round a circle depends only on the direction. An even size keeps r above 0.
    const float rays = noise.sample(0.7f * x / r, 0.7f * y / r);
    const float radius = 0.17f * (1 + 0.3f * rays * ramp(0.1f, 0.5f, r));
    return 1.25f * glow(r / radius) * ramp(1, 0.35f, r);
  });
}

Image snowflake() {
  // Half of an arm that points up. The rest of the flake is its reflections.
  struct Stroke {
    float x0, y0, x1, y1, radius;
  };
  static constexpr Stroke kStrokes[] = {
      {0, 0, 0, 0.92f, 0.04f},          {0, 0.24f, 0.21f, 0.12f, 0.028f},
      {0, 0.42f, 0.21f, 0.55f, 0.034f}, {0, 0.62f, 0.16f, 0.72f, 0.03f},
      {0, 0.78f, 0.07f, 0.83f, 0.025f},
  };
  return paint(128, 128, [](float x, float y) {
    x = std::abs(x);
    y = std::abs(y);
    const float beyond = std::max(x * kCos30 - y * 0.5f, 0.0f);
    x = std::abs(x - 2 * beyond * kCos30);
    y += beyond;
    float distance = 1;
    for (const Stroke& s : kStrokes) {
      const float dx = s.x1 - s.x0;
      const float dy = s.y1 - s.y0;
      const float t = saturate(((x - s.x0) * dx + (y - s.y0) * dy) / (dx * dx + dy * dy));
      const float radius = s.radius * (1.15f - 0.5f * t);
      distance = std::min(distance, length(x - s.x0 - t * dx, y - s.y0 - t * dy) - radius);
    }
    return mix(0.25f * bell(length(x, y)), 1, ramp(0.015f, -0.015f, distance));
  });
}

Image flame() {
  const Tile noise = fractal(11);
  return paint(128, 128, [&](float x, float y) {
    const float up = 0.5f + 0.5f * y;
    const float bent = x + 0.45f * up * noise.sample(0.14f * x + 0.3f, 0.2f * y);
    const float body =
        1 - length(bent / mix(0.95f, 0.4f, up), y < -0.4f ? (y + 0.4f) / 0.6f : (y + 0.4f) / 1.4f);
    const float licks = noise.sample(0.42f * bent + 0.55f, 0.13f * y + 0.4f);
    const float heat = body + mix(0.1f, 0.6f, up) * licks;
    const float frame = ramp(1, 0.8f, std::abs(x)) * ramp(1, 0.8f, std::abs(y));
    return frame * (0.45f * ramp(0.05f, 0.3f, heat) + 0.55f * ramp(0.1f, 0.95f, heat));
  });
}

/// A ball of smoke, lit from above.
class Puff {
 public:
  static constexpr int kSide = 128;

  /// Draws it with its corner at (`left`, `top`). `age` runs from 0, dense, to 1, nearly gone.
  void paint(Image& image, int left, int top, float age) const {
    const float radius = mix(0.97f, 0.76f, squared(1 - age));
    const float zoom = 0.34f / mix(1, 1.55f, age);
    const float swirl = mix(0.035f, 0.075f, age);
    const float erosion = age * age;
    // The surface's height above this row, for the slope that the light falls on. A running mean
    // blurs the shadows, as scattering does.
    constexpr float kLag = 0.25f;
    std::array<float, kSide> above{};
    for (int row = 0; row < kSide; ++row) {
      const float y = -coordinate(row, kSide);
      for (int column = 0; column < kSide; ++column) {
        const float x = coordinate(column, kSide);
        const float r2 = x * x + y * y;
        // The margin lets the first visible row see a real slope.
        if (r2 > 1.1f) {
          put(image, left + column, top + row, {0, 0.8f});
          continue;
        }
        const float a = noise_.sample(0.33f * x + 0.1f, 0.33f * y - 0.12f * age);
        const float b = noise_.sample(0.33f * y + 0.6f, 0.33f * x + 0.12f * age + 0.4f);
        const float lumps = billows_.sample(zoom * x + swirl * a, zoom * y + swirl * b);
        const float ball = 1 - r2 / squared(radius);
        const float height = ball + 0.45f * lumps;
        const float slope = (height - above[column]) * (kLag * kSide / 2);
        above[column] = mix(above[column], height, kLag);

        const float light = mix(0.11f, 0.05f, age) * slope / std::sqrt(1 + 0.25f * slope * slope);
        const float grey = 0.83f + light + mix(0.12f, 0.05f, age) * lumps;
        const float depth = mix(height, std::min(height, 0.55f + 0.6f * lumps + 0.5f * a), age);
        const float cover = ramp(0, mix(0.8f, 1.1f, age), depth - 0.45f * erosion);
        put(image, left + column, top + row, {cover * ramp(0.97f, 0.65f, r2), grey});
      }
    }
  }

 private:
  Tile noise_ = fractal(3);
  Tile billows_ = billows(9);
};

Image smoke() {
  Image image = blank(Puff::kSide, Puff::kSide);
  Puff().paint(image, 0, 0, 0.35f);
  return image;
}

Image smoke_sheet() {
  Image image = blank(4 * Puff::kSide, 4 * Puff::kSide);
  const Puff puff;
  for (int frame = 0; frame < 16; ++frame) {
    puff.paint(image, frame % 4 * Puff::kSide, frame / 4 * Puff::kSide,
               static_cast<float>(frame) / 15);
  }
  return image;
}

Image noise() {
  const Tile tile = fractal(1);
  Image image = blank(Tile::kSide, Tile::kSide);
  for (int y = 0; y < Tile::kSide; ++y) {
    for (int x = 0; x < Tile::kSide; ++x) put(image, x, y, {1, 0.5f + 0.5f * tile.at(x, y)});
  }
  return image;
}

struct Builtin {
  std::string_view name;
  Image (*generate)();
};

constexpr Builtin kBuiltins[] = {
    {"soft", soft},   {"disc", disc},           {"ring", ring},   {"square", square},
    {"spark", spark}, {"streak", streak},       {"star", star},   {"flare", flare},
    {"flame", flame}, {"snowflake", snowflake}, {"smoke", smoke}, {"smoke_sheet", smoke_sheet},
    {"noise", noise},
};

constexpr auto kNames = [] {
  std::array<std::string_view, std::size(kBuiltins)> names;
  std::ranges::transform(kBuiltins, names.begin(), &Builtin::name);
  return names;
}();

}  // namespace

Image builtin_texture(std::string_view name) {
  const auto* found = std::ranges::find(kBuiltins, name, &Builtin::name);
  return found == std::end(kBuiltins) ? Image{} : found->generate();
}

}  // namespace virga::effect

std::span<const std::string_view> virga::schema::builtin_textures() {
  return virga::effect::kNames;
}
