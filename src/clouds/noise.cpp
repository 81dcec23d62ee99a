// Random values are added to a grid each time that it is smoothly doubled, so all the octaves
// together cost little more than the last.
#include "clouds/noise.hpp"

#include <algorithm>
#include <cmath>

#include "base/hash.hpp"

namespace virga::clouds {
namespace {

constexpr std::size_t kCoarsest = 8;
constexpr float kRoughness = 0.6f;  ///< Each octave's strength, to that of the one before.
/// The recipe turns a product of 1 into black, so the lightest grey stays well short of white.
constexpr float kDarkest = 0.1f, kLightest = 0.9f;

/// Doubles the rows of a grid that wraps, as a quadratic B-spline, and swaps its axes.
std::vector<float> stretch_and_swap(const std::vector<float>& grid, std::size_t rows) {
  const std::size_t columns = grid.size() / rows;
  std::vector<float> result(2 * grid.size());
  for (std::size_t x = 0; x < columns; ++x) {
    const auto at = [&](std::size_t y) { return grid[(y & (rows - 1)) * columns + x]; };
    float* row = &result[2 * rows * x];
    for (std::size_t y = 0; y < rows; ++y) {
      row[2 * y] = 0.75f * at(y) + 0.25f * at(y - 1);
      row[2 * y + 1] = 0.75f * at(y) + 0.25f * at(y + 1);
    }
  }
  return result;
}

}  // namespace

Image seamless_noise(int side) {
  const auto whole = static_cast<std::size_t>(side);
  std::uint64_t draws = scramble(whole);
  std::vector<float> grid(kCoarsest * kCoarsest);
  float strength = 1;
  for (std::size_t n = kCoarsest; n < whole; n *= 2, strength *= kRoughness) {
    for (float& x : grid) {
      x += strength * (static_cast<float>(scramble(++draws) >> 40) * 0x1p-24f - 0.5f);
    }
    grid = stretch_and_swap(stretch_and_swap(grid, n), n);
  }
  double sum = 0, squares = 0;
  for (const double x : grid) {
    sum += x;
    squares += x * x;
  }
  const auto count = static_cast<double>(grid.size());
  const auto mean = static_cast<float>(sum / count);
  const auto gain = 1 / static_cast<float>(std::sqrt(squares / count - double{mean} * mean));
  Image image{side, side, std::vector<std::uint8_t>(4 * grid.size(), 255)};
  for (std::size_t i = 0; i < grid.size(); ++i) {
    const float x = 0.72f + 0.85f * gain * (grid[i] - mean);
    const float grey = kDarkest + (kLightest - kDarkest) * (0.5f + 0.5f * x / std::sqrt(1 + x * x));
    std::fill_n(&image.rgba[4 * i], 3, static_cast<std::uint8_t>(std::lround(255 * grey)));
  }
  return image;
}

}  // namespace virga::clouds
