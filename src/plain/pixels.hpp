// Textures that the CPU samples.
#pragma once

#include "effect/textures.hpp"

namespace virga::plain {

/// A copy with sides of at most `side`. Only the host has the pixels of a texture that it lent, so
/// the file of that is read.
Result<Image> shrunk(const effect::Texture& texture, const FileReader& reader, int side);

}  // namespace virga::plain
