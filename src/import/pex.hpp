#pragma once

#include <string>
#include <string_view>

#include "virga/effect.hpp"
#include "virga/host.hpp"
#include "virga/result.hpp"

namespace virga::importer {

/// Imports the `bytes` of the Starling or Sparrow particle file at `path`.
Result<Effect> import_pex(std::string_view bytes, const std::string& path,
                          const FileReader& reader);

}  // namespace virga::importer
