// Liquid and clouds as shaders and all that they are given, for an engine that runs those itself.
// Nothing here calls GL, or needs a context.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "virga/draw_list.hpp"
#include "virga/result.hpp"
#include "virga/world.hpp"

namespace virga::gl {

/// Compile it when its `id` is new.
struct PassProgram {
  std::uint32_t id = 0;  ///< They count from 0.
  std::string vertex{}, fragment{};
};

/// Keep a texture for each `id`, and make it anew when its `revision` has changed.
struct PassImage {
  enum class Format : std::uint8_t { Rgba8, Rgba32Uint };
  enum class Filter : std::uint8_t { Nearest, Linear, Mipmaps };
  enum class Wrap : std::uint8_t { Clamp, Repeat, Mirror };

  std::uint32_t id = 0;  ///< They count from 0, and are used again.
  std::uint64_t revision = 0;
  int width = 0, height = 0;
  Format format = Format::Rgba8;  ///< Never an sRGB one.
  Filter filter = Filter::Linear;
  Wrap wrap = Wrap::Clamp;
  const void* texels = nullptr;  ///< The row at v = 0 is first. Null for one that a pass draws.
};

struct PassSampler {
  std::string_view name{};
  const PassImage* image = nullptr;
};

/// One draw, in GL's conventions: clip space runs from -1 to 1, and y = -1 is a target's first row.
struct Pass {
  enum class Shape : std::uint8_t {
    Triangles,  ///< Of `corners`, which are the input at location 0.
    Strip,      ///< With no inputs.
    Quads,      ///< With no inputs, and the indices 0, 1, 2, 2, 1, 3 for each four vertices.
  };

  const PassProgram* program = nullptr;
  /// To be cleared to 0 and then drawn into, all over. Null: the host's own target and viewport.
  const PassImage* target = nullptr;
  /// If given, the host's viewport is first copied into this.
  const PassImage* scene = nullptr;
  /// Absent: none. Alpha takes `One` and `OneMinusSrcAlpha`.
  std::optional<Blend> blend{};
  bool tests_depth = false;
  /// Of two with one name the later counts, and one that is not here is 0. Whole numbers and
  /// booleans come as floats too. The program may not use them all.
  std::span<const Uniform> uniforms{};
  std::span<const PassSampler> samplers{};
  Shape shape = Shape::Strip;
  std::size_t vertices = 4;
  std::span<const Vec2> corners{};
};

enum class Glsl : std::uint8_t { Es300, Core330 };

/// Keep one between frames, and one for each view.
class PassMaker {
 public:
  explicit PassMaker(Glsl language = Glsl::Es300);
  PassMaker(PassMaker&& other) noexcept;
  PassMaker& operator=(PassMaker&& other) noexcept;
  ~PassMaker();

  /// For a batch of the world's present draw list, in a viewport of this size. Particles and
  /// sprites have none. Valid until the next call.
  Result<std::span<const Pass>> make(World& world, const Batch& batch, int width, int height);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace virga::gl
