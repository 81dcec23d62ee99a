#include <fmt/core.h>

#include <utility>

#include "cli/commands.hpp"
#include "common/export.hpp"

namespace virga::cli {

Status import_effect(const std::string& file, const Options& options, const std::string& output,
                     bool force) {
  auto input = open_input(file, options);
  if (!input) return input.error();
  const auto exported = apps::export_effect(std::move(input->effect), output, force);
  if (!exported) return exported.error();
  for (const Error& note : exported->notes) report(note, "note");
  for (const std::string& path : exported->files) fmt::print("{}\n", path);
  return {};
}

}  // namespace virga::cli
