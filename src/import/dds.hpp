#pragma once

#include <string_view>

#include "virga/image.hpp"
#include "virga/result.hpp"

namespace virga::importer {

inline bool is_dds(std::string_view bytes) { return bytes.starts_with("DDS "); }

/// Decodes the largest level of a DDS file's first surface: DXT1 to DXT5, or uncompressed with up
/// to 32 bits a pixel.
Result<Image> decode_dds(std::string_view bytes);

}  // namespace virga::importer
