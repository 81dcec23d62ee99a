// Reads baked files back with other people's decoders.
#pragma once

#include <webp/demux.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "apps/workspace.hpp"

namespace virga::test {

/// The largest difference of a channel, with both laid over black.
inline double difference_on_black(const Image& a, const Image& b) {
  double worst = a.rgba.size() == b.rgba.size() ? 0 : 255;
  for (std::size_t i = 0; i < std::min(a.rgba.size(), b.rgba.size()); ++i) {
    if (i % 4 == 3) continue;
    worst =
        std::max(worst, std::abs(a.rgba[i] * a.rgba[i | 3] - b.rgba[i] * b.rgba[i | 3]) / 255.0);
  }
  return worst;
}

class Baking : public Workspace {
 protected:
  struct Animation {
    std::vector<Image> frames{};
    std::vector<int> ends{};  ///< In milliseconds.
  };

  /// The ball, on nothing, at 4 pixels a unit.
  void bake_ball(const std::string& options) const {
    run("render ball.toml --size 48x32 --background transparent " + options);
  }

  [[nodiscard]] Image frame(int number, const std::string& stem = "f") const {
    return picture(stem + std::to_string(number) + ".png");
  }

  [[nodiscard]] Animation webp(const std::string& name) const {
    const std::string bytes = read(name);
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    WebPAnimDecoder* decoder = WebPAnimDecoderNew(&data, nullptr);
    Animation animation;
    WebPAnimInfo info{};
    EXPECT_TRUE(WebPAnimDecoderGetInfo(decoder, &info));
    const int width = static_cast<int>(info.canvas_width),
              height = static_cast<int>(info.canvas_height);
    std::uint8_t* pixels = nullptr;
    for (int end = 0; WebPAnimDecoderGetNext(decoder, &pixels, &end);) {
      animation.frames.push_back(
          {width, height, {pixels, pixels + std::size_t{4} * width * height}});
      animation.ends.push_back(end);
    }
    WebPAnimDecoderDelete(decoder);
    return animation;
  }

  [[nodiscard]] std::vector<Image> video(const std::string& name, int width, int height) const {
    const std::string raw =
        shell("ffmpeg -v error -i 'file:" + name + "' -vsync 0 -f rawvideo -pix_fmt rgba -").out;
    std::vector<Image> frames;
    const std::size_t size = std::size_t{4} * width * height;
    for (std::size_t at = 0; at + size <= raw.size(); at += size) {
      frames.push_back({width, height, {&raw[at], &raw[at + size]}});
    }
    return frames;
  }

  [[nodiscard]] std::string probe(const std::string& name, const std::string& entries) const {
    return shell("ffprobe -v error -of csv=p=0 -show_entries " + entries + " 'file:" + name + "'")
        .out;
  }
};

}  // namespace virga::test
