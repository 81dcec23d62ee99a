// Reads other programs' particle files. A separate library: link `virga::import`.
#pragma once

#include <array>
#include <concepts>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "virga/effect.hpp"
#include "virga/host.hpp"
#include "virga/result.hpp"

namespace virga {

/// Returns the paths of a folder's files, in any order; if `deep`, also those of its subfolders.
/// An empty `folder` is the current one.
using FileLister =
    std::function<Result<std::vector<std::string>>(const std::string& folder, bool deep)>;

/// The default `FileLister`: reads from the file system, and follows no link to a folder.
Result<std::vector<std::string>> list_files(const std::string& folder, bool deep);

/// All but `resources` and `reader` is for Ogre scripts:
///
///     open_effect("Examples.particle", {.system = "Examples/Rain", .resources = {"Media"}})
struct OpenDef {
  std::string system{};  ///< Empty: the script's first.
  /// Where the file may read others, besides its own folder. An Ogre script's materials and images
  /// are searched for there.
  std::vector<std::string> resources{};
  /// The Ogre that the script was made for, which it does not say. Cones changed in 1.12.10, and
  /// the sides of emitters in 1.10.
  std::array<int, 3> ogre_version{14, 0, 0};
  FileReader reader = read_file;
  FileLister lister = list_files;
};

/// Reads an effect file, or imports a Cocos2d `.plist`, a Starling `.pex` or an Ogre `.particle`,
/// by the path's extension in any letter case. An imported effect carries its textures in
/// `Effect::images`, under file names ending in `.png`.
Result<Effect> open_effect(const std::string& path, const OpenDef& def = {});

/// The same, with only a reader. Were it no template, Clang 14 would try `{.system = ...}` as one.
template <std::convertible_to<FileReader> Reader>
Result<Effect> open_effect(const std::string& path, Reader reader) {
  return open_effect(path, OpenDef{.reader = std::move(reader)});
}

}  // namespace virga
