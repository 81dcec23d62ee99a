#include <string>

#include "cli/option_types.hpp"

namespace virga::cli {
namespace {

void add_time_options(CLI::App& command, bake::Job& job) {
  add_seconds(command, "--time", job.time, "Of one picture (default: the preview's)");
  add_seconds(command, "--from", job.from, "The first frame's time (default: 0)");
  add_seconds(command, "--to", job.to, "Frames end before this (default: when the effect does)");
  add_number(command, "--fps", job.fps, bake::kMinFps, bake::kMaxFps,
             "Frames a second (default: 30)");
  add_number(command, "--loop", job.loop, bake::kMinLoop, bake::kMaxLoop,
             "Make a seamless loop this long")
      ->type_name("SECONDS");
  const auto store_part = [&job](const std::string& text) {
    const std::size_t dash = text.find('-');
    const auto number = [](const std::string& part) {
      return parse_number("--frames", part, 0, bake::kMaxFrames);
    };
    job.part = {number(text.substr(0, dash)),
                number(dash == std::string::npos ? text : text.substr(dash + 1))};
  };
  command
      .add_option_function<std::string>("--frames", store_part,
                                        "Only these numbered frames, for a render farm")
      ->type_name("FIRST-LAST");
}

void add_picture_options(CLI::App& command, bake::Job& job) {
  const auto store_background = [&job](const std::string& text) {
    const Result<Color> color = parse_background(text);
    if (!color) throw CLI::ValidationError(color.error().message);
    job.background = *color;
  };
  command
      .add_option_function<std::string>(
          "--background", store_background,
          "#rrggbb, #rrggbbaa or transparent (default: the preview's)")
      ->type_name("COLOR");
  add_number(command, "--supersample", job.supersample, 1, bake::kMaxSupersample,
             "Average NxN samples for each pixel");
  auto* blur = add_number(command, "--motion-blur", job.motion_blur, 1, bake::kMaxBlurSamples,
                          "Average N moments for each frame");
  add_number(command, "--shutter", job.shutter, 0.0, 1.0,
             "The share of a frame that they span (default: 0.5)")
      ->needs(blur);
  add_number(command, "--quality", job.quality, 0, 100,
             "Of an MP4 (default: 80) or a WebP (default: lossless)");
}

void add_sheet_options(CLI::App& command, bake::SheetDef& def) {
  auto* sheet = command.add_flag("--sheet")->description(
      "Pack the frames into one PNG, with a .json beside it");
  add_number(command, "--padding", def.padding, 0, bake::kMaxPadding,
             "Pixels on every side of a sheet's frame (default: 2)")
      ->needs(sheet);
  add_number(command, "--max-size", def.max_side, 1, bake::kMaxSheetSide,
             "A sheet's longest side (default: 8192)")
      ->needs(sheet);
  command
      .add_flag_callback(
          "--no-trim", [&def] { def.trim = false; }, "Keep a sheet's frames whole")
      ->needs(sheet);
}

}  // namespace

void add_render_options(CLI::App& command, RenderArgs& args) {
  command.add_option("-o,--output", args.job.output, "a.png, f%04d.png, a.webp, a.gif or a.mp4")
      ->required();
  add_size(command, args.size);
  add_time_options(command, args.job);
  add_picture_options(command, args.job);
  add_sheet_options(command, args.sheet);
  command.add_flag("--timings", args.timings, "Time rendering alone, encoding alone, and both");
}

bake::Job job_from(const CLI::App& command, const RenderArgs& args) {
  bake::Job job = args.job;
  job.width = args.size.width;
  job.height = args.size.height;
  if (command.count("--sheet") > 0) job.sheet = args.sheet;
  const Result<bake::Form> form = bake::form_of(job);
  if (!form) throw CLI::ValidationError(form.error().message);
  const bool unused_fps = command.count("--fps") > 0 && job.motion_blur == 1;
  if (*form == bake::Form::Picture && (unused_fps || command.count("--from") > 0)) {
    throw CLI::ValidationError("--from and --fps are for several frames, and need --to or --loop");
  }
  return job;
}

}  // namespace virga::cli
