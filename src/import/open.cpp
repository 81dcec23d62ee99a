#include "base/paths.hpp"
#include "import/limits.hpp"
#include "import/plist.hpp"
#include "virga/import.hpp"

namespace virga {

Result<Effect> open_effect(const std::string& path, const FileReader& reader) {
  const std::string extension = extension_of(path);
  if (extension == ".pex" || extension == ".particle") {
    return Error{extension + " files cannot be imported; Cocos2d .plist files can", path};
  }
  if (extension != ".plist") return read_effect(path, reader);

  const Result<std::string> bytes = reader(path);
  if (!bytes) return Error{bytes.error().message, path};
  if (bytes->size() > importer::kFileBytes) {
    return Error{"the file is larger than " + importer::limit_text(importer::kFileBytes), path};
  }
  return importer::import_plist(*bytes, path, reader);
}

}  // namespace virga
