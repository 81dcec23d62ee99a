#pragma once

#include <string>

#include "virga/image.hpp"
#include "virga/result.hpp"

namespace virga::apps {

/// The bytes of an 8-bit RGBA PNG.
Result<std::string> encode_png(const Image& image);

}  // namespace virga::apps
