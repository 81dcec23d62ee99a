// The Particle Designer model of an emitter, which a file format's reader fills in, and the effect
// that plays it. Lengths are points with y up; angles are degrees, counter-clockwise.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>

#include "import/births.hpp"
#include "import/numbers.hpp"
#include "import/texture.hpp"
#include "virga/draw_list.hpp"
#include "virga/effect.hpp"

namespace virga::importer {

/// Particles fly from a rectangle, under gravity and two forces about the emitter.
struct GravityMode {
  double half_width = 0, half_height = 0;
  Varied speed{};
  double gravity_x = 0, gravity_y = 0;
  Varied radial{}, tangential{};
  /// Whether a sprite is born turned to the heading of `speed` along `Emitter::angle`.
  bool faces_heading = false;
  /// Multiplies the speed and all three forces, but not that heading.
  double motion_scale = 1;
};

/// Particles circle the emitter, at (-r cos a, -r sin a), while the radius r changes.
struct RadiusMode {
  Varied start_radius{};
  std::optional<Varied> end_radius{};  ///< Absent: each keeps its own.
  Varied orbit_speed{};
  double y_scale = 1;
};

/// Red, green, blue and alpha, each drawn on its own. Cocos2d-x then clamps them to 0..1.
using VariedColor = std::array<Varied, 4>;

/// Size, rotation and colour go in a straight line from their start to their end. A size is the
/// side of a square in Cocos2d-x; in Starling it is the width of a quad of the texture's shape.
struct Emitter {
  Pool pool{};
  Varied angle{};
  std::variant<GravityMode, RadiusMode> mode{};
  Varied start_size{};               ///< Raised to 0 after the draw, as is the end.
  std::optional<Varied> end_size{};  ///< Absent: each keeps its own.
  Varied start_rotation{}, end_rotation{};
  VariedColor start_color{}, end_color{};
  BlendFactor blend_source = BlendFactor::Zero, blend_destination = BlendFactor::Zero;
  std::optional<Texture> texture{};  ///< Absent: a stand-in.
};

/// An effect of one layer called `name`.
Effect to_effect(Emitter emitter, const std::string& name);

}  // namespace virga::importer
