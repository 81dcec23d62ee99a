#include "bake/exposure.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace virga::bake {

Exposure::Exposure(int width, int height)
    : width_(width), height_(height), sums_(std::size_t{4} * width * height) {}

void Exposure::add(const Image& picture, float weight) {
  const int scale = picture.width / width_;
  const float share = weight / static_cast<float>(scale * scale);
  const std::uint8_t* from = picture.rgba.data();
  for (int y = 0; y < picture.height; ++y) {
    float* sum = &sums_[std::size_t{4} * width_ * (y / scale)];
    for (int x = 0; x < width_; ++x, sum += 4) {
      for (int i = 0; i < scale; ++i, from += 4) {
        const float alpha = static_cast<float>(from[3]) * share;
        for (int c = 0; c < 3; ++c) sum[c] += static_cast<float>(from[c]) * alpha;
        sum[3] += alpha;
      }
    }
  }
}

Image Exposure::develop() const {
  const auto rounded = [](float value) {
    return static_cast<std::uint8_t>(std::min(value + 0.5f, 255.0f));
  };
  Image picture{width_, height_, std::vector<std::uint8_t>(sums_.size())};
  std::uint8_t* to = picture.rgba.data();
  for (const float *sum = sums_.data(), *end = sum + sums_.size(); sum != end; sum += 4, to += 4) {
    to[3] = rounded(sum[3]);
    for (int c = 0; c < 3 && to[3] > 0; ++c) to[c] = rounded(sum[c] / sum[3]);
  }
  return picture;
}

}  // namespace virga::bake
