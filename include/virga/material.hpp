// What a host gives to an effect's materials, and what a draw list gives to their shaders.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace virga {

/// The most numbers in the `attributes` of one material.
inline constexpr std::size_t kMaxAttributeNumbers = 16;

/// Elements of one to four floats, as the attribute has. They are not copied, but read at each
/// draw.
///
/// A sprite takes one for each corner: bottom left, bottom right, top left, top right. A liquid
/// takes one for each particle, oldest first. A particle takes the one at its id. All wrap round.
struct AttributeBuffer {
  const void* data = nullptr;
  std::size_t count = 0;
  std::size_t stride = 0;  ///< Bytes from one element to the next; 0 if they lie end to end.
  bool operator==(const AttributeBuffer&) const = default;
};

// These are called whenever a draw list is made, and must not change the world.

/// Fills in a uniform's numbers. They come as it last left them, and at first are all 0.
using UniformCallback = std::function<void(std::span<float> numbers)>;
using AttributeCallback = std::function<AttributeBuffer()>;

struct Uniform {
  std::string_view name;
  std::span<const float> numbers;  ///< Matrices run column by column.
};

struct Attribute {
  std::string_view name;
  AttributeBuffer buffer;
  bool operator==(const Attribute&) const = default;
};

/// What one material is given for one draw. Of two with one name, the later counts.
struct ShaderValues {
  std::span<const Uniform> uniforms{};
  std::span<const Attribute> attributes{};
};

}  // namespace virga
