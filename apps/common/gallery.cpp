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
  std::map<fs::path, std::string> missing;
  for (auto& [name, bytes] : *used) {
    const fs::path path = fs::path(output).parent_path() / name;
    if (!fs::exists(fs::symlink_status(path, error))) {
      missing[path] = std::move(bytes);
    } else if (const auto present = read_file(path.string()); !present || *present != bytes) {
      return Error{"the effect needs a different file of this name; choose another folder",
                   path.string()};
    }
  }

  std::vector<std::string> written;
  Status status = draft->append(text);
  for (const auto& [path, bytes] : missing) {
    if (!status) break;
    fs::create_directories(path.parent_path(), error);
    status = write_new_file(path.string(), bytes);
    if (status) written.push_back(path.string());
  }
  if (status) status = draft->commit_new();
  if (!status) {
    for (const std::string& path : written) fs::remove(path, error);
    return status.error();
  }
  written.push_back(output);
  return written;
}

}  // namespace virga::apps
