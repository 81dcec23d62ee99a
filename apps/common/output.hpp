// Writes files whole or not at all.
#pragma once

#include <string>
#include <string_view>

#include "virga/image.hpp"
#include "virga/result.hpp"

namespace virga::apps {

/// Makes or replaces a file in a folder that exists. After a failure, what was there is unchanged.
Status write_file(const std::string& path, std::string_view bytes);

/// The same for an 8-bit RGBA PNG.
Status write_png(const std::string& path, const Image& image);

}  // namespace virga::apps
