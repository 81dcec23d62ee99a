// From other programs' blend factors to a layer's `blend`.
#pragma once

#include <optional>
#include <string_view>

#include "virga/draw_list.hpp"
#include "virga/effect.hpp"

namespace virga::importer {

/// The factor that an OpenGL constant names, if it names one.
std::optional<BlendFactor> blend_factor(double gl_constant);

/// The factor of a name such as `ONE_MINUS_SOURCE_ALPHA`, `dest_colour` or `GL_SRC_ALPHA`.
std::optional<BlendFactor> blend_factor_named(std::string_view name);

/// A `blend` for straight colour: a named mode wherever one gives the same picture.
Value blend_value(BlendFactor source, BlendFactor destination);

struct Blending {
  Value blend;
  /// Whether a texture that the runtime premultiplies has to be stored so.
  bool bake_alpha = true;
};

/// By the rules of Cocos2d-x, which Starling shares.
Blending convert_blending(BlendFactor source, BlendFactor destination);

}  // namespace virga::importer
