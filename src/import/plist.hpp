#pragma once

#include <string>
#include <string_view>

#include "virga/effect.hpp"
#include "virga/host.hpp"
#include "virga/result.hpp"

namespace virga::importer {

/// Imports the `bytes` of the Cocos2d particle file at `path`, as Cocos2d-x 3 reads them.
Result<Effect> import_plist(std::string_view bytes, const std::string& path,
                            const FileReader& reader);

}  // namespace virga::importer
