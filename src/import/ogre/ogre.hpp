#pragma once

#include <string>

#include "virga/import.hpp"

namespace virga::importer::ogre {

/// Imports one system of the Ogre script at `path`.
Result<Effect> import_script(const std::string& path, const OpenDef& def);

}  // namespace virga::importer::ogre
