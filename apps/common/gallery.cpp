#include "common/gallery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <sstream>
#include <system_error>
#include <utility>

#include "common/output.hpp"
#include "virga/world.hpp"

namespace virga::apps {
namespace {

namespace fs = std::filesystem;

std::string opening_comment(const std::string& text) {
  std::istringstream lines(text);
  std::string comment;
  for (std::string line; std::getline(lines, line) && line.starts_with("# ");) {
    if (line.ends_with('\r')) line.pop_back();
    comment += line.substr(comment.empty() ? 2 : 1);
  }
  return comment;
}

/// Every file that loading an effect reads, itself included, by its path from the effect's folder.
Result<std::map<fs::path, std::string>> files_used_by(const fs::path& effect) {
  std::map<fs::path, std::string> files;
  const auto reader = [&](const std::string& path) {
    Result<std::string> bytes = read_file(path);
    if (bytes) {
      files[fs::path(path).lexically_normal().lexically_relative(effect.parent_path())] = *bytes;
    }
    return bytes;
  };
  if (const auto loaded = World({.reader = reader}).load(effect.string()); !loaded) {
    return loaded.error();
  }
  return files;
}

Result<std::vector<std::string>> write_beside(const std::map<fs::path, std::string>& files,
                                              const std::string& output) {
  std::error_code error;
  std::vector<fs::path> missing;
  const fs::path folder = fs::path(output).parent_path();
  for (const auto& [name, bytes] : files) {
    const fs::path path = folder / name;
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

}  // namespace

Result<fs::path> program_folder() {
  std::error_code error;
  const fs::path program = fs::read_symlink("/proc/self/exe", error);
  if (error) return Error{"cannot tell where this program is: " + error.message()};
  return program.parent_path();
}

Result<std::vector<GalleryEntry>> list_gallery() {
  const auto home = program_folder();
  if (!home) return home.error();
  const fs::path folder = home->parent_path() / "share/virga/effects";
  std::vector<GalleryEntry> entries;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; file != end; file.increment(error)) {
    if (file->path().extension() != ".toml") continue;
    const auto text = read_file(file->path().string());
    if (!text) return text.error();
    entries.push_back(
        {file->path().stem().string(), file->path().string(), opening_comment(*text)});
  }
  if (error) return Error{"cannot read the gallery: " + error.message(), folder.string()};
  std::ranges::sort(entries, {}, &GalleryEntry::name);
  return entries;
}

Result<GalleryEntry> find_in_gallery(std::string_view name) {
  const auto entries = list_gallery();
  if (!entries) return entries.error();
  std::string wanted(name), names;
  for (char& c : wanted) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  for (const GalleryEntry& entry : *entries) {
    if (wanted == entry.name || wanted == entry.name + ".toml") return entry;
    names += (names.empty() ? "" : ", ") + entry.name;
  }
  return Error{fmt::format("the gallery has no \"{}\"; it has {}", name, names)};
}

Result<std::vector<std::string>> copy_beside(const fs::path& folder,
                                             const std::vector<fs::path>& names,
                                             const std::string& output) {
  std::map<fs::path, std::string> files;
  for (const fs::path& name : names) {
    if (files.contains(name)) continue;
    const auto bytes = read_file((folder / name).string());
    if (!bytes) return bytes.error();
    files[name] = *bytes;
    if (name.extension() != ".toml") continue;
    const auto used = files_used_by(folder / name);
    if (!used) return used.error();
    for (const auto& [inner, content] : *used) {
      files[(name.parent_path() / inner).lexically_normal()] = content;
    }
  }
  return write_beside(files, output);
}

Result<std::vector<std::string>> start_from(const GalleryEntry& entry, const std::string& output) {
  const fs::path source = fs::path(entry.path).lexically_normal();
  auto used = files_used_by(source);
  if (!used) return used.error();
  const std::string text = std::move(used->extract(source.filename()).mapped());

  std::error_code error;
  if (fs::exists(fs::symlink_status(output, error))) {
    return Error{"this exists already, and is left as it is", output};
  }
  // The effect's own folder has to exist, though those of its files are made.
  auto draft = Draft::create(output);
  if (!draft) return draft.error();
  if (const Status status = draft->append(text); !status) return status.error();
  auto written = write_beside(*used, output);
  if (!written) return written;
  if (const Status status = draft->commit_new(); !status) {
    for (const std::string& path : *written) fs::remove(path, error);
    return status.error();
  }
  written->push_back(output);
  return written;
}

}  // namespace virga::apps
