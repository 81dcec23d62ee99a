// The effects that come with Virga.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "virga/result.hpp"

namespace virga::apps {

struct GalleryEntry {
  std::string name{};     ///< Such as "campfire".
  std::string path{};     ///< Of its effect file.
  std::string summary{};  ///< The comment that opens the file, on one line.
};

/// The folder of the running program, with links resolved.
Result<std::filesystem::path> program_folder();

/// What is in ../share/virga/effects from there, by name. A build tree links that to the sources.
Result<std::vector<GalleryEntry>> list_gallery();

/// Takes a name in any letter case, with or without ".toml".
Result<GalleryEntry> find_in_gallery(std::string_view name);

/// Copies an effect file, comments and all, and puts the files that it uses beside the copy.
/// Overwrites nothing. Returns the paths that it wrote, `output` last.
Result<std::vector<std::string>> start_from(const GalleryEntry& entry, const std::string& output);

}  // namespace virga::apps
