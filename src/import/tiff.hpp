#pragma once

#include <string_view>

#include "virga/image.hpp"
#include "virga/result.hpp"

namespace virga::importer {

inline bool is_tiff(std::string_view bytes) {
  using namespace std::string_view_literals;
  return bytes.starts_with("MM\0*"sv) || bytes.starts_with("II*\0"sv);
}

/// Decodes a TIFF's first image. `channels` is as for `decode_image`.
Result<Image> decode_tiff(std::string_view bytes, int& channels);

}  // namespace virga::importer
