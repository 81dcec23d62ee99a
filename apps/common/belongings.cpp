#include "common/belongings.hpp"

#include <algorithm>
#include <system_error>

#include "common/output.hpp"
#include "virga/world.hpp"

namespace virga::apps {

namespace fs = std::filesystem;

Result<Belongings> belongings_of(const Effect& effect) {
  std::error_code ignored;
  const auto whole = [&](const fs::path& path) {
    return fs::absolute(path, ignored).lexically_normal();
  };
  const fs::path folder = whole(effect.path).parent_path();
  Belongings files;
  const auto reader = [&](const std::string& path) {
    Result<std::string> bytes = read_file(path);
    if (bytes) files[whole(path).lexically_relative(folder)] = *bytes;
    return bytes;
  };
  if (const auto loaded = World({.reader = reader}).load(effect); !loaded) return loaded.error();
  return files;
}

Result<Belongings> belongings_of(const std::string& text, const fs::path& path) {
  const Result<Effect> effect = parse_effect(text, path.string());
  return effect ? belongings_of(*effect) : effect.error();
}

Result<std::vector<std::string>> write_beside(const Belongings& files, const std::string& output) {
  std::error_code error;
  std::vector<fs::path> missing;
  const fs::path folder = fs::path(output).parent_path();
  for (const auto& [name, bytes] : files) {
    const fs::path path = folder / name;
    // A stranger may have chosen the name, and other programs obey hidden files.
    const auto has_dot = [](const fs::path& step) { return step.native().starts_with('.'); };
    if (name.empty() || name.is_absolute() || std::ranges::any_of(name, has_dot)) {
      return Error{"this is hidden, or outside the effect's folder, and so cannot go with it",
                   name.string()};
    }
    for (fs::path step = name; !step.empty(); step = step.parent_path()) {
      if (!fs::is_symlink(folder / step, error) || fs::exists(path, error)) continue;
      return Error{"the effect's files are not written through a link; choose another folder",
                   (folder / step).string()};
    }
    if (name == fs::path(output).filename()) {
      return Error{"the effect uses a file of this name; choose another name", output};
    }
    if (!fs::exists(fs::symlink_status(path, error))) {
      missing.push_back(name);
    } else if (const auto present = read_file(path.string()); !present || *present != bytes) {
      return Error{"the effect needs a different file of this name; choose another folder",
                   path.string()};
    }
  }
  std::vector<std::string> written;
  for (const fs::path& name : missing) {
    const fs::path path = folder / name;
    fs::create_directories(path.parent_path(), error);
    if (const Status status = write_new_file(path.string(), files.at(name)); !status) {
      for (const std::string& file : written) fs::remove(file, error);
      return status.error();
    }
    written.push_back(path.string());
  }
  return written;
}

Result<std::vector<std::string>> copy_beside(const fs::path& folder,
                                             const std::vector<fs::path>& names,
                                             const std::string& output) {
  Belongings files;
  for (const fs::path& name : names) {
    if (files.contains(name)) continue;
    const auto bytes = read_file((folder / name).string());
    if (!bytes) return bytes.error();
    files[name] = *bytes;
    if (name.extension() != ".toml") continue;
    const auto used = belongings_of(*bytes, folder / name);
    if (!used) return used.error();
    for (const auto& [inner, content] : *used) {
      files[(name.parent_path() / inner).lexically_normal()] = content;
    }
  }
  return write_beside(files, output);
}

}  // namespace virga::apps
