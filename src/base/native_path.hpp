#pragma once

#include <filesystem>
#include <string>

#include "virga/result.hpp"

namespace virga {

/// The system's form of a path in UTF-8. Where the standard library would throw, this fails.
Result<std::filesystem::path> native_path(const std::string& path);
/// The other way, with forward slashes. It never throws.
std::string utf8_path(const std::filesystem::path& path);

}  // namespace virga
