#include <fmt/core.h>
#include <strings.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "cli/commands.hpp"
#include "common/signals.hpp"

namespace virga::cli {
namespace {

/// A terminal sees one line that counts up; a log gets a line for each tenth.
void show_progress(const bake::Progress& progress) {
  const auto& [done, frames, seconds_left] = progress;
  // From now on there are files to clear away.
  if (done == 0) return apps::catch_signals();
  if (frames == 1) return;
  std::string line = fmt::format("frame {}/{}", done, frames);
  if (seconds_left && done < frames) {
    const long left = std::lround(std::ceil(*seconds_left));
    line += fmt::format(", {}:{:02} left", left / 60, left % 60);
  }
  if (isatty(STDERR_FILENO) != 0) {
    std::fputs(fmt::format("{:<40}{}", line, done == frames ? '\n' : '\r').c_str(), stderr);
  } else if (done * 10 / frames != (done - 1) * 10 / frames) {
    std::fputs((line + '\n').c_str(), stderr);
  }
}

}  // namespace

Result<Color> parse_background(const std::string& text) {
  if (strcasecmp(text.c_str(), "transparent") == 0) return Color{0, 0, 0, 0};
  const Effect probe{Value::table({
      {"preview", Value::table({{"background", text}})},
      {"layer", Value::list({Value::table({{"type", "particles"}})})},
  })};
  World world;
  const auto loaded = world.load(probe);
  if (loaded) return world.info(*loaded)->preview.background;
  return Error{
      fmt::format("--background: expected #rrggbb, #rrggbbaa or transparent, got \"{}\"", text)};
}

Status render(const std::string& file, const Options& options, bake::Job job, bool timings) {
  Options noting = options;
  noting.open.reader = apps::noting_reader(job.sources);
  const auto input = open_input(file, noting);
  if (!input) return input.error();
  job.backend = options.backend;
  job.threads = options.threads;
  const bake::Watch watch{show_progress, &apps::interrupted()};

  if (timings) {
    const auto took = bake::measure(input->effect, job, watch);
    apps::yield_to_signal();
    if (!took) return took.error();
    fmt::print("render_s {:.3f}\nencode_s {:.3f}\nbake_s {:.3f}\nratio {:.2f}\n", took->render,
               took->encode, took->bake, took->bake / std::max(took->render, took->encode));
    return {};
  }
  const auto baked = bake::run(input->effect, job, watch);
  apps::yield_to_signal();
  if (!baked) return baked.error();
  for (const std::string& note : baked->notes) report({note, file}, "note");
  return {};
}

}  // namespace virga::cli
