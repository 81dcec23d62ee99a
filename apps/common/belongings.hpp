// The files that an effect uses, and how they go with it to another folder.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "virga/effect.hpp"

namespace virga::apps {

/// Their bytes, by their paths from the effect's folder.
using Belongings = std::map<std::filesystem::path, std::string>;

/// Every file that loading it reads.
Result<Belongings> belongings_of(const Effect& effect);
Result<Belongings> belongings_of(const std::string& text, const std::filesystem::path& path);

/// Writes them beside the effect file `output`: never above its folder, through a link or under a
/// hidden name. Overwrites nothing, and leaves nothing if it fails. Returns the paths that it
/// wrote.
Result<std::vector<std::string>> write_beside(const Belongings& files, const std::string& output);

/// The same for the files `names` of `folder`, and for those that they use in turn.
Result<std::vector<std::string>> copy_beside(const std::filesystem::path& folder,
                                             const std::vector<std::filesystem::path>& names,
                                             const std::string& output);

}  // namespace virga::apps
