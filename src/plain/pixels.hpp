// Textures that the CPU samples.
#pragma once

#include "effect/textures.hpp"

namespace virga::plain {

/// A copy with sides of at most `side`. Only the host has the pixels of a texture that it lent, so
/// the file of that is read.
Result<Image> shrunk(const effect::Texture& texture, const FileReader& reader, int side);

/// Stretches the rows of `small` from `top` up to `bottom` over their part of `large`, whose sides
/// are one whole multiple of its own.
void enlarge(const Image& small, int top, int bottom, Image& large);

}  // namespace virga::plain
