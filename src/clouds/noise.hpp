// The textures of the classic style.
#pragma once

#include "virga/image.hpp"

namespace virga::clouds {

/// Bright, cloudy, grey noise that repeats. `side` is a power of two from 256, and each gives
/// another pattern.
Image seamless_noise(int side);

}  // namespace virga::clouds
