// The files that a script may use. As in Ogre, they are found by bare name: the folder in a name is
// ignored, so a script reaches nothing outside its own folder and the trees that were named.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "import/ogre/script.hpp"
#include "virga/image.hpp"
#include "virga/import.hpp"

namespace virga::importer::ogre {

class Resources {
 public:
  /// For the script at `path`.
  static Result<Resources> open(const std::string& path, const OpenDef& def);

  /// A script, parsed once. It lasts as long as this does.
  const Result<Node>& script(const std::string& path);

  /// A top-level block of one of those, with its parents and variables written out.
  Result<Node> expand(const Node& block);

  /// The material of a name, expanded. If there is none, the name may be that of a file, which
  /// stands for its first material.
  Result<Node> material(const std::vector<std::string>& words);

  [[nodiscard]] Result<Image> image(std::string_view name) const;

 private:
  Resources(std::string path, FileReader reader)
      : path_(std::move(path)), reader_(std::move(reader)) {}

  [[nodiscard]] std::string path_of(std::string_view name) const;
  std::vector<const Node*> with_imports(const Node& first);
  Result<const Node*> find_material(const std::string& name, const Node* except);

  std::string path_;
  FileReader reader_;
  std::multimap<std::string, std::string> files_;  ///< By name in lower case, nearest first.
  std::vector<std::string> material_files_;
  std::map<std::string, Result<Node>, std::less<>> scripts_;
};

}  // namespace virga::importer::ogre
