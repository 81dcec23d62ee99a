// How a layer's colours reach a host that can only multiply and blend.
#pragma once

#include <array>

#include "virga/plain.hpp"

namespace virga::plain {

/// Part of a texture, from 0 at its top left to 1.
struct Region {
  Vec2 corner{0, 0}, size{1, 1};

  [[nodiscard]] Vec2 at(Vec2 uv) const {
    return {corner.x + uv.x * size.x, corner.y + uv.y * size.y};
  }
  bool operator==(const Region&) const = default;
};

struct Paint {
  Blend blend{};
  Mode mode = Mode::Alpha;
  bool linear = false;
  /// Whether a vertex's colour is multiplied by its alpha.
  bool weighted = true;
  /// Whether its alpha is then 1, because the blend will multiply by the texel's alone.
  bool opaque = false;
  /// How many quads may add up to one colour.
  int brightest = 1;

  /// `premultiplied` is what the texture is, or is wished to be.
  static Paint of(const Blend& blend, bool premultiplied, bool linear, int brightest);

  /// A vertex's colour, from sRGB with straight alpha. Light above 1 is lost.
  [[nodiscard]] std::uint32_t pack(Color color, float intensity = 1) const;
};

float to_linear(float srgb);
float to_srgb(float linear);
/// `to_linear` of each byte.
const std::array<float, 256>& linear_bytes();

/// Red is lowest.
inline Color unpack(std::uint32_t rgba) {
  const auto part = [rgba](int shift) { return static_cast<float>(rgba >> shift & 255) / 255; };
  return {part(0), part(8), part(16), part(24)};
}

/// Multiplies sRGB pixels by their alpha, as light if `linear`.
void weigh(std::span<std::uint8_t> rgba, bool linear);

}  // namespace virga::plain
