// Averages pictures over area and over time.
#pragma once

#include <vector>

#include "virga/image.hpp"

namespace virga::bake {

/// Sums premultiplied colour in floats, so that nothing is rounded until the end.
class Exposure {
 public:
  Exposure(int width, int height);

  /// `picture` is a whole number of times as wide and as high. The weights must add up to 1.
  void add(const Image& picture, float weight);
  [[nodiscard]] Image develop() const;

 private:
  int width_, height_;
  std::vector<float> sums_;
};

}  // namespace virga::bake
