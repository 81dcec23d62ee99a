// Turns a world into textured triangles, for any renderer. It uses no GL.
//
//   virga::plain::Builder builder;
//   auto frame = builder.build(world, camera, {.width = 1280, .height = 720});  // each frame
//   for (const virga::plain::Draw& draw : frame->draws) draw_triangles(draw);
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "virga/camera.hpp"
#include "virga/draw_list.hpp"
#include "virga/host.hpp"
#include "virga/result.hpp"
#include "virga/world.hpp"

namespace virga::plain {

/// A fragment is its texel times its vertices' colour. There is nothing else for a shader to do.
struct Vertex {
  float x = 0, y = 0, z = 0;
  std::uint32_t rgba = 0;  ///< Four bytes, red lowest. Linear light, if the world is `linear`.
  float u = 0, v = 0;      ///< From 0 at the texture's left and top, to 1.
};

/// Where vertices are.
enum class Space : std::uint8_t {
  World,   ///< In the host's coordinates, to be drawn through the camera.
  Pixels,  ///< Projected already: from the view's top left with y down, and z = 0.
};

/// A blend, for hosts that know them only by name.
enum class Mode : std::uint8_t { Alpha, Add, Multiply, Other };

/// Upload it when its `id` is new or its `revision` has changed. Free it when it is `retired`.
struct Texture {
  std::uint64_t id = 0;  ///< Never 0, and never used again by its builder.
  std::uint64_t revision = 0;
  int width = 0, height = 0;  ///< These never change.
  /// Four bytes a pixel, top row first, in sRGB: a `linear` world needs an sRGB texture format.
  /// Null if the host lent the texture.
  const std::uint8_t* rgba = nullptr;
  std::uint64_t handle = 0;  ///< The `HostTexture::handle` that was lent.
  bool smooth = true;        ///< Whether to filter it.
  bool repeats = false;      ///< If not, it is clamped.
  int levels = 1;            ///< How many mipmaps it should have at most, itself included.
};

/// Triangles, which may face either way.
struct Draw {
  std::span<const Vertex> vertices{};
  std::size_t first_vertex = 0;  ///< Where those are in `Frame::vertices`.
  /// Three for each triangle, counted from this draw's first vertex. Only the size that
  /// `BuilderDef::short_indices` picks is filled in.
  std::span<const std::uint32_t> indices{};
  std::span<const std::uint16_t> short_indices{};
  const Texture* texture = nullptr;  ///< Never null.
  /// Factors for red, green and blue. Texels and colours come as these need them.
  Blend blend{};
  Mode mode = Mode::Alpha;
  /// Whether the indices are 0, 1, 2, 2, 1, 3 for each four vertices, so that a buffer of them can
  /// be filled once.
  bool quads = false;
  bool fills_view = false;  ///< If so, draw it with no depth test.
  std::uint32_t batch = 0;  ///< The `Batch::index` that it comes from.
};

/// Valid until its builder's next `build`.
struct Frame {
  std::span<const Draw> draws{};             ///< In drawing order.
  std::span<const Vertex> vertices{};        ///< Of all of them, for one upload.
  std::span<const std::uint64_t> retired{};  ///< Textures that will not come again.
  bool linear = false;                       ///< Whether the world is.
};

/// What the host's renderer takes.
struct BuilderDef {
  Space space = Space::World;
  /// False for a host that has only the blends of straight alpha. `Mode::Multiply` is always
  /// premultiplied, `Mode::Other` never, and a lent texture is taken as it is.
  bool premultiplied = true;
  /// Indices of 16 bits, below 65,535. Larger layers come as several draws.
  bool short_indices = false;
  bool repeating_textures = true;  ///< False for a host that can only clamp them.
  /// False leaves out clouds and liquids, for a host that draws them from `gl::PassMaker`.
  bool surfaces = true;
  /// A colour above 1 is drawn as several quads whose light adds up. This is the most: 1 to 64.
  int brightest = 8;
  /// About how many pixels an image of a sky has at a `quality` of 1: 64 to 2^24.
  int cloud_pixels = 90'000;
  /// How many frames share the work of painting it: 1 to 16. While the view moves too fast for
  /// that, it is painted coarser and sooner, at the same cost.
  int cloud_frames = 16;
};

struct View {
  int width = 0, height = 0;  ///< In pixels, and required.
  Selection selection{};
  /// The host's own memory, such as a mapped buffer, which is only ever written. If it is too
  /// small, `Frame::vertices` lies elsewhere and tells the size that is needed.
  std::span<Vertex> vertices{};
};

/// Keep one between frames: it reuses its memory, and remembers its textures. Give each view of
/// clouds its own.
class Builder {
 public:
  explicit Builder(const BuilderDef& def = {});
  Builder(Builder&& other) noexcept;
  Builder& operator=(Builder&& other) noexcept;
  ~Builder();

  /// Makes a new draw list of the world, and its triangles.
  Result<Frame> build(World& world, const Camera& camera, const View& view);

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace virga::plain
