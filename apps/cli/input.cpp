#include "cli/input.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <utility>

namespace virga::cli {

Result<Input> open_input(const std::string& file, const Options& options) {
  auto effect = open_effect(file, options.open);
  if (!effect) return effect.error();
  for (const Error& warning : effect->warnings) report(warning, "warning");
  for (const auto& [param, value] : options.settings) {
    if (const Status status = set_default(*effect, param, value); !status) return status.error();
  }
  if (options.seed) effect->root.set("seed", static_cast<double>(*options.seed));

  auto stage = apps::Stage::create(*effect, options.threads);
  if (!stage) return stage.error();
  return Input{std::move(*effect), std::move(*stage)};
}

void report(const Error& error, const char* label) {
  const Error labelled{fmt::format("{}: {}", label, error.message),
                       error.file.empty() ? "virga" : error.file, error.line};
  // Results that came first stay first when both streams go to one place.
  std::fflush(stdout);
  std::fputs((labelled.text() + '\n').c_str(), stderr);
}

}  // namespace virga::cli
