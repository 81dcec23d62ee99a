#pragma once

#include <string>
#include <string_view>

#include "virga/result.hpp"

namespace virga::importer {

/// The image file that Particle Designer embeds in a text: base64, around gzip or zlib. Data that
/// has neither wrapper is taken to be the file itself.
Result<std::string> unpack_embedded(std::string_view base64);

}  // namespace virga::importer
