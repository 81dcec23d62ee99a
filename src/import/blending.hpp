// From the Cocos2d blend rules to a layer's `blend`.
#pragma once

#include <optional>

#include "virga/draw_list.hpp"
#include "virga/effect.hpp"

namespace virga::importer {

/// The factor that an OpenGL constant names, if it names one.
std::optional<BlendFactor> blend_factor(double gl_constant);

struct Blending {
  Value blend;  ///< A named mode wherever one gives the same picture.
  /// Whether a texture that the runtime premultiplies has to be stored so.
  bool bake_alpha = true;
};

Blending convert_blending(BlendFactor source, BlendFactor destination);

}  // namespace virga::importer
