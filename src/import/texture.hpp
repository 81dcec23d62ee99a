// Textures as other runtimes load them.
#pragma once

#include <string>
#include <string_view>

#include "virga/image.hpp"
#include "virga/result.hpp"

namespace virga::importer {

struct Texture {
  Image image;
  /// Whether Cocos2d-x multiplies its colour by its alpha as it loads it. `image` is as stored.
  bool premultiplied_on_load = false;
};

/// Decodes an image file, told apart by content: TIFF, DDS, or whatever `decode_image` reads.
Result<Texture> decode_texture(std::string_view bytes);

/// A plain file name for an effect's image: "fire-1a2b3c4d.png". The digits come from the pixels,
/// so that writing it replaces neither the original texture nor that of another import.
std::string image_name(std::string_view effect_name, const Image& image);

}  // namespace virga::importer
