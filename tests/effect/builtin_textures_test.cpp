#include "effect/builtin_textures.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "base/hash.hpp"
#include "virga/schema.hpp"

namespace virga::effect {
namespace {

constexpr int kRed = 0;
constexpr int kAlpha = 3;

int at(const Image& image, int x, int y, int channel) {
  return image.rgba.at(4 * (static_cast<std::size_t>(y) * image.width + x) + channel);
}

int total_alpha(const Image& image, int left, int top, int width, int height) {
  int total = 0;
  for (int y = top; y < top + height; ++y) {
    for (int x = left; x < left + width; ++x) total += at(image, x, y, kAlpha);
  }
  return total;
}

int border_alpha(const Image& image, int left, int top, int width, int height) {
  return total_alpha(image, left, top, width, height) -
         total_alpha(image, left + 1, top + 1, width - 2, height - 2);
}

TEST(BuiltinTextures, AreGreyAndVisible) {
  for (const std::string_view name : schema::builtin_textures()) {
    SCOPED_TRACE(name);
    const Image image = builtin_texture(name);
    ASSERT_EQ(image.rgba.size(), std::size_t{4} * image.width * image.height);
    int most_alpha = 0;
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
      ASSERT_EQ(image.rgba[i], image.rgba[i + 1]);
      ASSERT_EQ(image.rgba[i], image.rgba[i + 2]);
      most_alpha = std::max<int>(most_alpha, image.rgba[i + kAlpha]);
    }
    EXPECT_GE(most_alpha, 240);
  }
}

// Filtering straight alpha mixes in the colour of clear texels, so dark ones would leave a fringe.
TEST(BuiltinTextures, StayLightWhereTheyAreClear) {
  for (const std::string_view name : schema::builtin_textures()) {
    const Image image = builtin_texture(name);
    for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
      ASSERT_TRUE(image.rgba[i + kAlpha] > 0 || image.rgba[i] >= 128) << name << ", byte " << i;
    }
  }
}

TEST(BuiltinTextures, AreOpaqueOrHaveAClearBorder) {
  for (const std::string_view name : schema::builtin_textures()) {
    SCOPED_TRACE(name);
    const Image image = builtin_texture(name);
    if (name == "square" || name == "noise") {
      EXPECT_EQ(total_alpha(image, 0, 0, image.width, image.height),
                255 * image.width * image.height);
    } else {
      EXPECT_EQ(border_alpha(image, 0, 0, image.width, image.height), 0);
    }
  }
}

TEST(BuiltinTextures, SparkHasItsHeadAtTheTop) {
  const Image image = builtin_texture("spark");
  const int half = image.height / 2;
  EXPECT_GT(total_alpha(image, 0, 0, image.width, half),
            2 * total_alpha(image, 0, half, image.width, half));
}

TEST(BuiltinTextures, SmokeSheetThinsOutWithinItsCells) {
  const Image image = builtin_texture("smoke_sheet");
  const int side = image.width / 4;
  const auto cover = [&](int frame) {
    return total_alpha(image, frame % 4 * side, frame / 4 * side, side, side);
  };
  for (int frame = 0; frame < 16; ++frame) {
    EXPECT_EQ(border_alpha(image, frame % 4 * side, frame / 4 * side, side, side), 0) << frame;
  }
  for (int frame = 8; frame < 16; ++frame) EXPECT_LT(cover(frame), cover(frame - 1)) << frame;
  EXPECT_LT(cover(15), cover(0) / 4);
}

TEST(BuiltinTextures, NoiseHasNoSeam) {
  const Image image = builtin_texture("noise");
  const int side = image.width;
  ASSERT_EQ(image.height, side);
  const auto step = [&](int a, int b) {
    int total = 0;
    for (int i = 0; i < side; ++i) {
      total += std::abs(at(image, a, i, kRed) - at(image, b, i, kRed)) +
               std::abs(at(image, i, a, kRed) - at(image, i, b, kRed));
    }
    return total;
  };
  int largest_inside = 0;
  for (int i = 1; i < side; ++i) largest_inside = std::max(largest_inside, step(i - 1, i));
  EXPECT_LE(step(side - 1, 0), largest_inside);
  EXPECT_GT(step(0, side / 2), 3 * largest_inside);
}

// Update the hash only when a texture is changed on purpose.
TEST(BuiltinTextures, AreTheSameOnEveryPlatform) {
  std::uint64_t hash = 0;
  for (const std::string_view name : schema::builtin_textures()) {
    hash = hash_with(hash, name);
    for (const std::uint8_t byte : builtin_texture(name).rgba) hash = hash_with(hash, byte);
  }
  EXPECT_EQ(hash, 7793994538660823489u);
}

}  // namespace
}  // namespace virga::effect
