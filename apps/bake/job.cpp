#include "bake/job.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <filesystem>
#include <string_view>
#include <utility>

#include "bake/frame_pattern.hpp"

namespace virga::bake {
namespace {

Status check_numbers(const Job& job) {
  struct Bound {
    std::string_view option;
    double value, min, max;
  };
  const auto within = [](std::string_view option, double value, double min, double max) {
    return Bound{option, value, min, max};
  };
  const SheetDef sheet = job.sheet.value_or(SheetDef{});
  for (const auto& [option, value, min, max] : {
           within("--size", job.width, 1, kMaxImageSide),
           within("--size", job.height, 1, kMaxImageSide),
           within("--time", job.time.value_or(0), 0, kMaxTime),
           within("--from", job.from, 0, kMaxTime),
           within("--to", job.to.value_or(0), 0, kMaxTime),
           within("--fps", job.fps, kMinFps, kMaxFps),
           within("--loop", job.loop.value_or(1), kMinLoop, kMaxLoop),
           within("--supersample", job.supersample, 1, kMaxSupersample),
           within("--motion-blur", job.motion_blur, 1, kMaxBlurSamples),
           within("--shutter", job.shutter, 0, 1),
           within("--quality", job.quality.value_or(0), 0, 100),
           within("--padding", sheet.padding, 0, kMaxPadding),
           within("--max-size", sheet.max_side, 1, kMaxSheetSide),
       }) {
    if (value >= min && value <= max) continue;
    return Error{
        fmt::format("{}: expected a number from {} to {}, got {}", option, min, max, value)};
  }
  if (std::max(job.width, job.height) * job.supersample > kMaxImageSide) {
    return Error{
        fmt::format("--supersample: that would draw {}x{} pixels, and the limit is {} a side",
                    job.width * job.supersample, job.height * job.supersample, kMaxImageSide)};
  }
  return {};
}

Status check_times(const Job& job) {
  if (job.time && (job.to || job.loop || job.from != 0)) {
    return Error{"--time is for one picture, and excludes --from, --to and --loop"};
  }
  if (job.to && job.loop) return Error{"--loop sets the length, and excludes --to"};
  if (job.to && *job.to <= job.from) return Error{"--to: must be later than --from"};
  if (!job.to && !job.loop) return {};
  const Result<int> frames =
      count_frames(job.from, job.to ? *job.to : job.from + *job.loop, job.fps);
  return frames ? Status() : frames.error();
}

Result<Form> form_by_name(const Job& job) {
  const std::string extension = extension_of(job.output);
  if (job.sheet) {
    if (extension == ".png") return Form::Sheet;
    return Error{fmt::format("--sheet: the atlas must be a .png file, not \"{}\"", job.output)};
  }
  if (extension == ".webp") return job.time ? Form::Picture : Form::WebP;
  if (extension == ".gif") return Form::Gif;
  if (extension == ".mp4") return Form::Mp4;
  if (extension != ".png") {
    return Error{fmt::format(
        "--output: only .png, .webp, .gif and .mp4 files can be written, not \"{}\"", job.output)};
  }
  if (FramePattern::parse(job.output)) {
    if (job.to || job.loop) return Form::Frames;
    return Error{"--output: numbered frames need --to or --loop"};
  }
  if (!job.to && !job.loop && job.from == 0) return Form::Picture;
  return Error{
      "--output: a sequence needs one %d or %0Nd in its name, as in f%04d.png, or --sheet"};
}

/// Whether the file's own name has "%d" in it, with or without a width.
bool looks_numbered(const std::string& path) {
  const std::string name = std::filesystem::path(path).filename().string();
  for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
    const std::size_t letter = name.find_first_not_of("0123456789", at + 1);
    if (letter != std::string::npos && name[letter] == 'd') return true;
  }
  return false;
}

}  // namespace

std::string extension_of(const std::string& path) {
  std::string extension = path.substr(std::min(path.rfind('.'), path.size()));
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return extension;
}

std::string json_path(const std::string& atlas) {
  return atlas.substr(0, atlas.rfind('.')) + ".json";
}

int count_loop_frames(double length, double fps) {
  return std::max(1, static_cast<int>(std::lround(length * fps)));
}

Result<int> count_frames(double from, double to, double fps) {
  // A frame that only rounding puts before the end, as 0.1 + 2/10 may be before 0.3, is at the end.
  const double rounding = to * 1e-15;
  const double frames = std::max(1.0, std::ceil((to - from - rounding) * fps));
  if (frames <= kMaxFrames) return static_cast<int>(frames);
  return Error{fmt::format("that is {} frames, and the limit is {}", frames, kMaxFrames)};
}

Result<Form> form_of(const Job& job) {
  Status status = check_numbers(job);
  if (status) status = check_times(job);
  if (!status) return status.error();
  Result<Form> form = form_by_name(job);
  if (!form) return form;
  if (*form != Form::Frames && looks_numbered(job.output)) {
    return Error{
        fmt::format("--output: \"{}\" would be one file; only PNG frames are numbered, as in "
                    "f%04d.png with --to or --loop and no --sheet",
                    job.output)};
  }
  if (job.time && *form != Form::Picture) {
    return Error{"--time is for one PNG or WebP picture; give --from and --to"};
  }
  if (job.part && *form != Form::Frames) return Error{"--frames is only for numbered frames"};
  if (job.part && (job.part->first < 0 || job.part->last < job.part->first)) {
    return Error{"--frames: expected FIRST-LAST, rising from 0 or more"};
  }
  if (job.quality && *form != Form::Mp4 && extension_of(job.output) != ".webp") {
    return Error{"--quality is only for .webp and .mp4 files"};
  }
  return form;
}

Result<std::vector<std::string>> files_replaced_by(const Job& job) {
  const Result<Form> form = form_of(job);
  if (!form) return form.error();
  std::vector<std::string> files;
  const auto consider = [&files](const std::string& path) {
    std::error_code ignored;
    if (std::filesystem::exists(path, ignored)) files.push_back(path);
  };
  if (*form != Form::Frames) {
    consider(job.output);
    if (*form == Form::Sheet) consider(json_path(job.output));
    return files;
  }
  const FramePattern pattern = *FramePattern::parse(job.output);
  const int count =
      job.loop ? count_loop_frames(*job.loop, job.fps) : *count_frames(job.from, *job.to, job.fps);
  const Part part = job.part.value_or(Part{0, count});
  for (int frame = part.first; frame <= part.last && frame < count; ++frame) {
    consider(pattern.path(frame));
  }
  return files;
}

}  // namespace virga::bake
