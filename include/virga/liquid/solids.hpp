// What a liquid flows around: bodies, the shapes fixed to them, and terrain masks.
#pragma once

#include <cstdint>

#include "virga/liquid/shape.hpp"
#include "virga/liquid/substance.hpp"

namespace virga::liquid {

/// Names something in one liquid. `{}` is null; an id kept past its owner is refused, not reused.
template <class Of>
struct Id {
  std::uint32_t index = 0, generation = 0;
  bool operator==(const Id&) const = default;
};

using BodyId = Id<struct BodyDef>;
using SolidId = Id<struct SolidDef>;

/// Where a body is, and how it moves.
struct Motion {
  Pose pose{};
  Vec2 velocity{};  ///< Of the centre of mass.
  float spin = 0;   ///< Degrees a second.
};

/// In units where water's density is 1, so that a mass is an area of water.
struct Mass {
  float mass = 0;     ///< 0: the liquid cannot push the body.
  float inertia = 0;  ///< About the centre of mass. 0: the liquid cannot turn the body.
  Vec2 center{};      ///< In the body's frame.
};

/// A body keeps its motion until the host sets another. One with mass also falls and floats by
/// itself, but only a physics engine makes it meet other bodies.
struct BodyDef {
  Motion motion{};
  Mass mass{};
  std::uint64_t user = 0;
};

/// What the liquid did to a body in the last tick.
struct Push {
  Vec2 impulse{};             ///< At the centre of mass.
  float angular_impulse = 0;  ///< Inertia times radians a second.
  bool resting = false;  ///< Whether it comes from sleeping liquid, and need not wake the body.
};

struct SolidDef {
  BodyId body{};        ///< Null: fixed in the world. Otherwise the shape is in the body's frame.
  Substances passes{};  ///< These go through it, as water through a grate.
  bool report = false;  ///< Whether particles that hit it make events.
  std::uint64_t user = 0;
};

/// The most pixels in one mask.
inline constexpr std::int64_t kMaxMaskPixels = std::int64_t{1} << 28;
/// The longest outline of one mask, as the number of places where a solid pixel is beside an open
/// one. Noise, at about 100 bytes for each, is what reaches it.
inline constexpr std::int64_t kMaxMaskOutline = std::int64_t{1} << 23;

/// Terrain as pixels: 0 is open and 255 solid, and the wall runs where they blend to a half.
/// Beyond its borders it is open.
struct MaskDef {
  Vec2 origin{};    ///< The corner of pixel 0, 0. Columns run along +x, and rows along +y.
  float pixel = 0;  ///< A pixel's side.
  int columns = 0, rows = 0;
};

}  // namespace virga::liquid
