// Reads other programs' particle files. A separate library: link `virga::import`.
#pragma once

#include <string>

#include "virga/effect.hpp"
#include "virga/host.hpp"
#include "virga/result.hpp"

namespace virga {

/// Reads an effect file, or imports a Cocos2d `.plist`, by the path's extension in any letter case.
/// An imported effect carries its textures in `Effect::images`, under file names ending in `.png`.
Result<Effect> open_effect(const std::string& path, const FileReader& reader = read_file);

}  // namespace virga
