#include "common/gallery.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <sstream>
#include <system_error>
#include <utility>

#include "common/belongings.hpp"
#include "common/output.hpp"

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
  const Result<std::string> text = read_file(source.string());
  if (!text) return text.error();
  const Result<Belongings> used = belongings_of(*text, source);
  if (!used) return used.error();

  std::error_code error;
  if (fs::exists(fs::symlink_status(output, error))) {
    return Error{"this exists already, and is left as it is", output};
  }
  // The effect's own folder has to exist, though those of its files are made.
  auto draft = Draft::create(output);
  if (!draft) return draft.error();
  if (const Status status = draft->append(*text); !status) return status.error();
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
