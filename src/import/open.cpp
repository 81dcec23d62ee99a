#include <filesystem>

#include "base/folders.hpp"
#include "base/native_path.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "import/limits.hpp"
#include "import/ogre/ogre.hpp"
#include "import/pex.hpp"
#include "import/plist.hpp"
#include "virga/import.hpp"

namespace virga {
namespace {

Result<Effect> open_by_extension(const std::string& path, const OpenDef& def) {
  const std::string extension = extension_of(path);
  if (extension == ".particle") return importer::ogre::import_script(path, def);
  if (!def.system.empty())
    return Error{"only an Ogre .particle script has systems to pick from", path};
  if (extension != ".plist" && extension != ".pex") return read_effect(path, def.reader);

  const Result<std::string> bytes = def.reader(path);
  if (!bytes) return Error{bytes.error().message, path};
  if (bytes->size() > importer::kFileBytes) {
    return Error{"the file is larger than " + importer::limit_text(importer::kFileBytes), path};
  }
  return extension == ".pex" ? importer::import_pex(*bytes, path, def.reader)
                             : importer::import_plist(*bytes, path, def.reader);
}

}  // namespace

Result<std::vector<std::string>> list_files(const std::string& folder, bool deep) {
  namespace fs = std::filesystem;
  const Result<fs::path> root = native_path(folder.empty() ? "." : folder);
  if (!root) return root.error();
  std::vector<std::string> paths;
  std::error_code error, ignored;
  std::size_t entries = 0;
  fs::recursive_directory_iterator entry(*root, fs::directory_options::skip_permission_denied,
                                         error);
  for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    if (++entries > importer::kResourceFiles) {
      return Error{
          join("the folder holds more than the limit of ", importer::kResourceFiles, " files"),
          folder};
    }
    if (!deep) entry.disable_recursion_pending();
    if (!entry->is_regular_file(ignored)) continue;
    paths.push_back(utf8_path(entry->path()).substr(folder.empty() ? 2 : 0));
  }
  if (error) return Error{"cannot read the folder: " + error.message(), folder};
  return paths;
}

Result<Effect> open_effect(const std::string& path, const OpenDef& def) {
  Folders folders(path);
  folders.allow(def.resources);
  OpenDef confined = def;
  const FileReader reader = def.reader ? def.reader : read_file;
  confined.reader = [&](const std::string& file) {
    return file == path ? reader(file) : folders.read(reader, file);
  };
  if (!def.lister) confined.lister = list_files;
  Result<Effect> effect = open_by_extension(path, confined);
  if (effect) effect->folders = def.resources;
  return effect;
}

}  // namespace virga
