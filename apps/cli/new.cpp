#include <fmt/core.h>

#include "cli/commands.hpp"
#include "common/gallery.hpp"

namespace virga::cli {

Status print_gallery() {
  const auto entries = apps::list_gallery();
  if (!entries) return entries.error();
  for (const apps::GalleryEntry& entry : *entries) {
    fmt::print("{:<17} {}\n", entry.name, entry.summary);
  }
  return {};
}

Status new_effect(const std::string& name, const std::optional<std::string>& output) {
  const auto entry = apps::find_in_gallery(name);
  if (!entry) return entry.error();
  const auto written = apps::start_from(*entry, output.value_or(entry->name + ".toml"));
  if (!written) return written.error();
  for (const std::string& path : *written) fmt::print("{}\n", path);
  return {};
}

}  // namespace virga::cli
