#include "plain/paint.hpp"

#include <algorithm>
#include <cmath>

namespace virga::plain {
namespace {

std::uint32_t to_byte(float x) {
  const float raised = (x > 0 ? std::min(x, 1.0f) : 0) * 255 + 0.5f;
  return static_cast<std::uint32_t>(raised);
}

}  // namespace

Paint Paint::of(const Blend& blend, bool premultiplied, bool linear, int brightest) {
  using enum BlendFactor;
  Paint paint{.blend = blend, .mode = Mode::Other, .linear = linear};
  const bool weighs = blend.premultiplied ? blend.source == One : blend.source == SrcAlpha;
  if (weighs && (blend.destination == One || blend.destination == OneMinusSrcAlpha)) {
    paint.mode = blend.destination == One ? Mode::Add : Mode::Alpha;
    paint.blend = {premultiplied ? One : SrcAlpha, blend.destination, premultiplied};
    paint.opaque = !premultiplied && paint.mode == Mode::Add;
    // With straight alpha, no quad can add light without also covering what is behind.
    if (premultiplied || paint.opaque) paint.brightest = brightest;
  } else if (blend.premultiplied) {
    paint.mode = Mode::Multiply;
  }
  paint.weighted = paint.blend.premultiplied || paint.opaque;
  return paint;
}

std::uint32_t Paint::pack(Color color, float intensity) const {
  const float gain = intensity * (weighted ? color.a : 1);
  const auto channel = [&](float x) { return to_byte((linear ? to_linear(x) : x) * gain); };
  return channel(color.r) | channel(color.g) << 8 | channel(color.b) << 16 |
         to_byte(opaque ? 1 : color.a) << 24;
}

float to_linear(float srgb) {
  return srgb < 0.04045f ? srgb / 12.92f : std::pow((srgb + 0.055f) / 1.055f, 2.4f);
}

float to_srgb(float linear) {
  return linear < 0.0031308f ? linear * 12.92f : 1.055f * std::pow(linear, 1 / 2.4f) - 0.055f;
}

const std::array<float, 256>& linear_bytes() {
  static const std::array<float, 256> kTable = [] {
    std::array<float, 256> table{};
    for (std::size_t i = 0; i < table.size(); ++i)
      table[i] = to_linear(static_cast<float>(i) / 255);
    return table;
  }();
  return kTable;
}

void weigh(std::span<std::uint8_t> rgba, bool linear) {
  const std::array<float, 256>& light = linear_bytes();
  for (std::size_t pixel = 0; pixel < rgba.size(); pixel += 4) {
    const std::uint32_t alpha = rgba[pixel + 3];
    for (std::size_t i = pixel; i < pixel + 3 && alpha < 255; ++i) {
      rgba[i] = static_cast<std::uint8_t>(
          linear ? to_byte(to_srgb(light[rgba[i]] * static_cast<float>(alpha) / 255))
                 : (rgba[i] * alpha + 127) / 255);
    }
  }
}

}  // namespace virga::plain
