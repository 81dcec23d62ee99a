// What a world hands to a renderer. `gl::Renderer` draws it; so can any other back end.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "virga/geometry.hpp"
#include "virga/image.hpp"
#include "virga/liquid_batch.hpp"
#include "virga/material.hpp"

namespace virga {

namespace effect {
class Texture;
}
namespace looks {
struct Styling;
}
namespace particles {
class Program;
}

enum class LayerType : std::uint8_t { Particles, Liquid, Clouds, Sprite };

enum class BlendFactor : std::uint8_t {
  Zero,
  One,
  SrcColor,
  OneMinusSrcColor,
  SrcAlpha,
  OneMinusSrcAlpha,
  DstAlpha,
  OneMinusDstAlpha,
  DstColor,
  OneMinusDstColor,
  SrcAlphaSaturate,
};

struct Blend {
  BlendFactor source = BlendFactor::One;
  BlendFactor destination = BlendFactor::OneMinusSrcAlpha;
  bool premultiplied = true;  ///< Whether the fragment's colour is first multiplied by its alpha.
};

/// How a quad is turned about its particle, before its own rotation.
enum class Facing : std::uint8_t {
  Camera,         ///< Parallel to the screen.
  Along,          ///< Its height lies along the sprite's axis; it turns about that to be seen.
  Perpendicular,  ///< Its normal is the sprite's axis, and its top is towards the sprite's up.
};

/// What a layer draws for its particles.
enum class Geometry : std::uint8_t {
  Quads,
  /// Strips through neighbouring sprites with equal `Sprites::Strand`, which come oldest first.
  /// Sprites no distance apart count as one. With `Facing::Along`, the distance takes in the turn
  /// of the unit axis, times half the mean width, as three more coordinates.
  ///
  /// The centre line is a cubic Hermite curve by length, in `Look::subdivisions` pieces from each
  /// sprite to the next. With steps a into a sprite and b out of it, its tangent there is
  /// (a + b) / (|a| + |b|). Width, colour, intensity and `Sprites::Along` change linearly.
  ///
  /// The width lies along a direction that `Look::facing` picks: tangent x ray from the eye for
  /// `Camera`, the axis for `Along`, and axis x tangent for `Perpendicular`. That direction points
  /// to the texture's top, and `Look::origin.y` of the width lies behind the line. Except with
  /// `Along`, the inside of a bend reaches no farther than the bend's centre.
  Ribbons,
  /// `Look::mesh` for each sprite. Its x and y are those of a `Facing::Perpendicular` quad,
  /// rotation included, and its z is the sprite's axis. The width scales x and z, and the height y.
  Meshes,
};

struct Mesh {
  struct Corner {
    Vec3 position{};
    Vec3 normal{};  ///< Of unit length.
    Vec2 uv{};      ///< From the texture's top left. The texture repeats.
  };

  /// Three for each triangle, counter-clockwise from outside. No depth is written, so draw them
  /// from far to near.
  std::vector<Corner> corners{};
  /// If so, triangles that face away are left out. If not, they come first, with normals reversed.
  bool closed = false;
  float radius = 0;  ///< Of the ball about the origin that holds it.
};

/// What is the same for all particles of a layer.
struct Look {
  Geometry geometry = Geometry::Quads;
  Blend blend{};
  Facing facing = Facing::Camera;
  Vec2 origin{0.5f, 0.5f};    ///< The quad's point on the particle; 0, 0 is the bottom left.
  int columns = 1, rows = 1;  ///< Flipbook cells, counted in rows from the top left.
  bool smooth = true;         ///< Mipmaps and anti-aliased edges, or else hard texels.
  /// If above 0, `Sprites::Frame` has a fraction, by which its cell fades into the next in
  /// premultiplied colour. After this many cells comes the first again.
  int blended_frames = 0;
  int subdivisions = 1;  ///< Of a ribbon.
  /// Whether a ribbon's texture runs once over its length, from 0 at the youngest sprite to 1 at
  /// the oldest. If not, it repeats, and `Sprites::Along` is the place in it.
  bool stretched = true;
  std::shared_ptr<const Mesh> mesh{};  ///< Only for `Geometry::Meshes`.

  /// From a particle to its farthest corner, as parts of the width and the height.
  [[nodiscard]] Vec2 far_corner() const {
    if (mesh) return {mesh->radius, mesh->radius};
    return {std::max(origin.x, 1 - origin.x), std::max(origin.y, 1 - origin.y)};
  }
};

/// One draw: a liquid, a sky, a sprite, or visible instances of a particle layer. Those share a
/// batch for as long as their shaders are given the same.
struct Batch {
  std::uint32_t index = 0;  ///< Its place in the draw list.
  std::uint32_t layer = 0;  ///< Its place in its effect; 0 for a liquid that no layer draws.
  LayerType type = LayerType::Particles;
  const particles::Program* program = nullptr;  ///< Only for particles.
  const LiquidBatch* liquid = nullptr;          ///< Only for a liquid.
  const looks::Styling* styling = nullptr;      ///< For Virga's own renderers.
  const effect::Texture* image = nullptr;       ///< See `texture`.
  Look look{};
  Color tint{};  ///< Multiplies the colour of clouds. Sprites come with theirs applied.
  /// Whether it is a quad from -1 to 1 that `DrawList::fill_to_clip` stretches over the view.
  bool fills_view = false;
  /// The layer's live keys, each as `u_` and its name, and what its instance gives to shaders.
  std::span<const Uniform> settings{};
  ShaderValues material{};  ///< For the layer's material.
  ShaderValues splats{};    ///< For that of a liquid's splats.
  /// Emitter histories, which the layer's shader reads. Their size does not depend on the count.
  std::span<const std::uint32_t> table{};
  std::uint32_t runs = 0;        ///< Runs of births in the table.
  std::uint32_t candidates = 0;  ///< Particles that may be alive; the rest are known to be dead.

  /// The layer's texture, or a disc for a liquid's sprites. Lives as long as its effect.
  [[nodiscard]] const Image& texture() const;
  /// The numbers of one of `settings`; none if there is no such.
  [[nodiscard]] std::span<const float> setting(std::string_view name) const;
};

/// A frame's batches, in drawing order. Valid until the world next changes or makes another.
struct DrawList {
  std::span<const Batch> batches{};
  /// Batches are in effect units with y up. This takes them to clip space.
  Mat4 to_clip = kIdentity;
  Mat4 view = kIdentity, projection = kIdentity;  ///< Its two factors.
  /// For batches that fill the view. It mirrors them where the camera does.
  Mat4 fill_to_clip = kIdentity;
  Vec3 right{1, 0, 0}, up{0, 1, 0};  ///< The camera's axes, in the same space.
  Vec3 eye{};                        ///< The camera's position.
  bool perspective = false;          ///< If not, all rays are parallel.
  bool linear = false;               ///< Whether the target takes linear light.
};

/// A batch's live particles as the CPU evaluates them, in drawing order: one array for each field.
struct Sprites {
  enum Field : std::uint8_t {
    X,
    Y,
    Z,
    Width,
    Height,
    Rotation,   ///< Degrees, counter-clockwise.
    Rgba,       ///< Not a float: four bytes, red lowest, with straight alpha.
    Intensity,  ///< Multiplies red, green and blue.
    Frame,      ///< The flipbook's cell.
    AxisX,
    AxisY,
    AxisZ,
    UpX,
    UpY,
    UpZ,
    // Only a layer with a material has the rest.
    Age,
    Progress,
    Id,          ///< Its low 24 bits.
    Attributes,  ///< The first number of the material's `attributes`.
    // A ribbon has no up, and has these in its place. Its height is its width.
    Strand = UpX,  ///< Not a float: a word that tells one ribbon from the next.
    Along = UpY,   ///< See `Look::stretched`.
  };
  static constexpr std::size_t kFields = Attributes + kMaxAttributeNumbers;

  /// One 32-bit word for each sprite, or, if `words` is null, one for all. Fields that are always
  /// equal share their array.
  struct Column {
    const std::uint32_t* words = nullptr;
    std::uint32_t constant = 0;
  };

  std::size_t count = 0;
  std::array<Column, kFields> fields{};

  /// One field of one sprite. For `Rgba` and `Strand`, ask for a `std::uint32_t`.
  template <class T = float>
  [[nodiscard]] T get(Field field, std::size_t sprite) const {
    const Column& column = fields[field];
    return std::bit_cast<T>(column.words != nullptr ? column.words[sprite] : column.constant);
  }
};

}  // namespace virga
