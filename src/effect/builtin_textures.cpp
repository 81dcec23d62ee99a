#include "effect/builtin_textures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iterator>
#include <span>
#include <vector>

#include "effect/texels.hpp"
#include "virga/schema.hpp"

namespace virga::effect::texels {
namespace {

/// A peak with a long tail, which is at half height at |x| = 1.
float glow(float x) { return 1 / (1 + x * x); }

Image blank(int width, int height) {
  return {width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
}

void put(Image& image, int x, int y, float alpha, float grey = 1) {
  const std::size_t at = 4 * (static_cast<std::size_t>(y) * image.width + x);
  image.rgba[at] = image.rgba[at + 1] = image.rgba[at + 2] = to_byte(grey);
  image.rgba[at + 3] = to_byte(alpha);
}

void mirror_quarter(Image& image) {
  const auto stride = 4 * static_cast<std::size_t>(image.width);
  std::uint8_t *top = image.rgba.data(), *bottom = top + image.rgba.size() - stride;
  for (; top < bottom; top += stride, bottom -= stride) {
    for (std::size_t at = 0; at < stride / 2; at += 4)
      std::memcpy(top + stride - 4 - at, top + at, 4);
    std::memcpy(bottom, top, stride);
  }
}

enum class Sides : bool { Differ, Mirror };

/// Fills an image with `shade(x, y)`, where y is up. Mirrored, it paints only a quarter.
template <typename Shade>
Image paint(int width, int height, Sides sides, Shade shade) {
  Image image = blank(width, height);
  const int part = sides == Sides::Mirror ? 2 : 1;
  for (int row = 0; row < height / part; ++row) {
    for (int column = 0; column < width / part; ++column) {
      put(image, column, row, shade(coordinate(column, width), -coordinate(row, height)));
    }
  }
  if (sides == Sides::Mirror) mirror_quarter(image);
  return image;
}

Image soft() {
  return paint(64, 64, Sides::Mirror, [](float x, float y) { return bell(length(x, y)); });
}

Image disc() {
  return paint(64, 64, Sides::Mirror,
               [](float x, float y) { return ramp(1, 0.92f, length(x, y)); });
}

Image ring() {
  return paint(256, 256, Sides::Mirror, [](float x, float y) {
    const float r = length(x, y);
    // The haze inside the rim makes a growing ring read as a wave front.
    const float haze = 0.3f * squared(ramp(0.5f, 0.9f, r)) * ramp(1, 0.88f, r);
    return mix(haze, 1, bell((r - 0.9f) / 0.07f));
  });
}

Image square() {
  return paint(4, 4, Sides::Mirror, [](float, float) { return 1.0f; });
}

Image spark() {
  return paint(32, 64, Sides::Differ, [](float x, float y) {
    constexpr float kHead = 0.6f;
    if (y > kHead) return 1.2f * bell(length(x, (y - kHead) / (1 - kHead)));
    const float along = ramp(-1, kHead, y);
    return 1.2f * along * bell(x / mix(0.45f, 1, along));
  });
}

Image streak() {
  return paint(16, 64, Sides::Mirror,
               [](float x, float y) { return bell(x) * squared(1 - y * y); });
}

/// A ray that leaves the centre along `along`, tapering to nothing at `reach`.
float ray(float along, float across, float reach, float width) {
  const float left = saturate(1 - std::abs(along) / reach);
  return left * bell(across / (width * (0.2f + left * left)));
}

constexpr float kSqrtHalf = 0.70710678f;
constexpr float kCos30 = 0.8660254f;

Image star() {
  return paint(128, 128, Sides::Mirror, [](float x, float y) {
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
  return paint(128, 128, Sides::Differ, [&](float x, float y) {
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
  return paint(128, 128, Sides::Mirror, [](float x, float y) {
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
  return paint(128, 128, Sides::Differ, [&](float x, float y) {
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

Image smoke() {
  Image image = blank(Tile::kSide, Tile::kSide);
  paint_puffs(image, std::array{0.35f});
  return image;
}

Image smoke_sheet() {
  Image image = blank(4 * Tile::kSide, 4 * Tile::kSide);
  std::array<float, 16> ages{};
  for (std::size_t frame = 0; frame < ages.size(); ++frame) {
    ages[frame] = static_cast<float>(frame) / 15;
  }
  paint_puffs(image, ages);
  return image;
}

Image noise() {
  const Tile tile = fractal(1);
  Image image = blank(Tile::kSide, Tile::kSide);
  for (int y = 0; y < Tile::kSide; ++y) {
    for (int x = 0; x < Tile::kSide; ++x) put(image, x, y, 1, 0.5f + 0.5f * tile.at(x, y));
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
}  // namespace virga::effect::texels

virga::Image virga::effect::builtin_texture(std::string_view name) {
  using namespace texels;
  const auto* found = std::ranges::find(kBuiltins, name, &Builtin::name);
  return found == std::end(kBuiltins) ? Image{} : found->generate();
}

std::span<const std::string_view> virga::schema::builtin_textures() {
  return virga::effect::texels::kNames;
}
