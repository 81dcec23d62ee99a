#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>

#include "cli/commands.hpp"
#include "common/canvas.hpp"
#include "common/framing.hpp"
#include "common/output.hpp"
#include "common/overlay.hpp"

namespace virga::cli {
namespace {

/// A terminal sees one line that counts up; a log gets a line for each tenth.
void show_progress(int done, int frames) {
  if (isatty(STDERR_FILENO) != 0) {
    fmt::print(stderr, "frame {}/{}{}", done, frames, done == frames ? '\n' : '\r');
  } else if (done * 10 / frames != (done - 1) * 10 / frames) {
    fmt::print(stderr, "frame {}/{}\n", done, frames);
  }
}

}  // namespace

Status render(const std::string& file, const Options& options, const RenderArgs& args) {
  auto input = open_input(file, options);
  if (!input) return input.error();
  apps::Stage& stage = input->stage;
  const auto framing = apps::frame_effect(input->effect, stage.info(), args.size.aspect());
  if (!framing) return framing.error();
  auto screen = apps::Screen::create(args.size.width, args.size.height, options.backend);
  if (!screen) return screen.error();
  if (Status status = screen->renderer.prepare(stage.world); !status) return status;

  // Every frame is sought, so one from a sequence is the same as one rendered alone.
  const auto write_frame = [&](double time, const std::string& path) -> Status {
    Status status = stage.seek(time);
    screen->canvas.clear(stage.info().preview.background);
    if (status) status = screen->renderer.draw(stage.world, framing->camera());
    if (!status) return status;
    const auto solids = apps::outlines_of(stage, stage.info().preview.outlines);
    if (!solids) return solids.error();
    Image picture = screen->canvas.read();
    apps::paint_solids(*solids, framing->camera(), picture);
    return apps::write_png(path, picture);
  };

  if (!args.sequence) {
    return write_frame(args.time.value_or(framing->time), args.output);
  }
  const auto& [pattern, from, fps, frames] = *args.sequence;
  for (int frame = 0; frame < frames; ++frame) {
    if (Status status = write_frame(from + frame / fps, pattern.path(frame)); !status) {
      return status;
    }
    show_progress(frame + 1, frames);
  }
  return {};
}

}  // namespace virga::cli
