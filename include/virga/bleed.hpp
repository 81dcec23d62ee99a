#pragma once

#include "virga/image.hpp"

namespace virga {

/// Gives each wholly transparent pixel the colour of those near it, so that filtering with straight
/// alpha leaves no dark fringe.
void bleed(Image& image);

}  // namespace virga
