// What a world hands to a renderer. `gl::Renderer` draws it; so can any other back end.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "virga/geometry.hpp"
#include "virga/image.hpp"

namespace virga {

namespace effect {
class Texture;
}
namespace particles {
class Program;
}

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

/// What is the same for all particles of a layer.
struct Look {
  Blend blend{};
  Facing facing = Facing::Camera;
  Vec2 origin{0.5f, 0.5f};    ///< The quad's point on the particle; 0, 0 is the bottom left.
  int columns = 1, rows = 1;  ///< Flipbook cells, counted in rows from the top left.
  bool smooth = true;         ///< Mipmaps and anti-aliased edges, or else hard texels.
};

enum class SurfaceStyle : std::uint8_t {
  Particles,  ///< A disc for each particle, `LiquidBatch::kDiscSize` spacings across.
};

/// How a liquid is drawn.
struct Surface {
  SurfaceStyle style = SurfaceStyle::Particles;
};

/// One liquid, as a renderer needs it. The arrays are the liquid's own.
struct LiquidBatch {
  /// Wide enough that particles at rest leave no gaps.
  static constexpr float kDiscSize = 1.6f;

  std::span<const Vec2> positions{};        ///< In the host's coordinates.
  std::span<const std::uint32_t> colors{};  ///< Four bytes each, red lowest, with straight alpha.
  Vec2 to_effect{1, 1};                     ///< Multiplies a position into effect units with y up.
  float z = 0;                              ///< Of its plane, in effect units.
  float spacing = 0;                        ///< In effect units.
  Color tint{};                             ///< Multiplies every colour.
  Surface surface{};
  /// Tells liquids apart, and expires with this one: a renderer keeps its buffers by it.
  std::weak_ptr<const void> identity{};
  /// The arrays hold the same for as long as this stays the same.
  std::uint64_t revision = 0;
};

/// All visible instances of one particle layer, or one liquid.
struct Batch {
  std::uint32_t index = 0;  ///< Its place in the draw list.
  std::uint32_t layer = 0;  ///< Its place in its effect; 0 for a liquid that no layer draws.
  const particles::Program* program = nullptr;  ///< Null for a liquid.
  const LiquidBatch* liquid = nullptr;          ///< Null for a particle layer.
  const effect::Texture* image = nullptr;       ///< See `texture`.
  Look look{};
  /// Emitter histories, which the layer's shader reads. Their size does not depend on the count.
  std::span<const std::uint32_t> table{};
  std::uint32_t runs = 0;        ///< Runs of births in the table.
  std::uint32_t candidates = 0;  ///< Particles that may be alive; the rest are known to be dead.

  /// The layer's texture, or a disc for a liquid's sprites. Lives as long as its effect.
  [[nodiscard]] const Image& texture() const;
};

/// A frame's batches, in drawing order. Valid until the world next changes or makes another.
struct DrawList {
  std::span<const Batch> batches{};
  /// Batches are in effect units with y up. This takes them to clip space.
  Mat4 to_clip = kIdentity;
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
  };
  static constexpr std::size_t kFields = UpZ + 1;

  /// One 32-bit word for each sprite, or, if `words` is null, one for all. Fields that are always
  /// equal share their array.
  struct Column {
    const std::uint32_t* words = nullptr;
    std::uint32_t constant = 0;
  };

  std::size_t count = 0;
  std::array<Column, kFields> fields{};

  /// One field of one sprite. For `Rgba`, ask for a `std::uint32_t`.
  template <class T = float>
  [[nodiscard]] T get(Field field, std::size_t sprite) const {
    const Column& column = fields[field];
    return std::bit_cast<T>(column.words != nullptr ? column.words[sprite] : column.constant);
  }
};

}  // namespace virga
