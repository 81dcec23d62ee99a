// What a draw list holds of a liquid.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "virga/geometry.hpp"
#include "virga/material.hpp"

namespace virga {

namespace liquid {
class Liquid;
}

/// What a substance looks like in the `lit` style.
enum class LiquidLook : std::uint8_t { Water, Oil, Slime, Paint, Metal, Lava, Sand, Ice, Stone };

/// One liquid, as a renderer needs it. The arrays are the liquid's own.
struct LiquidBatch {
  /// Wide enough that particles at rest leave no gaps.
  static constexpr float kDiscSize = 1.6f;

  const liquid::Liquid* source = nullptr;   ///< For all else, such as its outline.
  std::span<const Vec2> positions{};        ///< In the host's coordinates.
  std::span<const std::uint32_t> colors{};  ///< Four bytes each, red lowest, with straight alpha.
  Vec2 to_effect{1, 1};                     ///< Multiplies a position into effect units with y up.
  float z = 0;                              ///< Of its plane, in effect units.
  float spacing = 0;                        ///< In effect units.
  float size = kDiscSize;                   ///< A disc's diameter, in spacings.
  AttributeBuffer sizes{};                  ///< The `a_size`s that multiply it, if there are any.
  Color tint{};                             ///< Multiplies every colour.
  /// Tells liquids apart, and expires with this one: a renderer keeps its buffers by it.
  std::weak_ptr<const void> identity{};
  /// The arrays hold the same for as long as this stays the same.
  std::uint64_t revision = 0;

  /// One particle's `a_size`.
  [[nodiscard]] float size_of(std::size_t particle) const;
};

}  // namespace virga
