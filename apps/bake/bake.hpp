// Bakes an effect to a picture, numbered frames, a sprite sheet, an animation or a video.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/framing.hpp"
#include "virga/effect.hpp"
#include "virga/gl.hpp"
#include "virga/result.hpp"

namespace virga::bake {

inline constexpr int kMaxFrames = 1'000'000;
inline constexpr int kMaxSupersample = 8;
inline constexpr int kMaxBlurSamples = 256;
inline constexpr int kMaxPadding = 64;
inline constexpr int kMaxSheetSide = 16384;
inline constexpr double kMinFps = 0.001, kMaxFps = 10'000;
inline constexpr double kMinLoop = 0.001, kMaxLoop = 3600;

enum class Form : std::uint8_t { Picture, Frames, Sheet, WebP, Gif, Mp4 };

struct SheetDef {
  int padding = 2;  ///< Transparent texels on every side of a frame.
  bool trim = true;
  int max_side = kMaxImageSide;
};

/// Some of a job's frames, counted from 0.
struct Part {
  int first = 0, last = 0;
};

/// Only `output` is required. Times are seconds.
struct Job {
  /// Its name picks the form: a.png, f%04d.png, a.webp, a.gif or a.mp4.
  std::string output{};
  std::optional<SheetDef> sheet{};  ///< Makes a.png an atlas, with a.json beside it.
  int width = 512, height = 512;
  /// The files that the effect was imported from. Like those that it reads, they are never
  /// replaced.
  std::vector<std::string> sources{};

  std::optional<double> time{};  ///< Of one picture, PNG or WebP. Absent: the preview's.
  double from = 0;
  std::optional<double> to{};  ///< Absent: after one loop, or when the effect has finished.
  double fps = 30;
  std::optional<double> loop{};  ///< Makes a seamless loop this long, in place of `to`.
  std::optional<Part> part{};    ///< Only these numbered frames, as the whole job would make them.

  std::optional<Color> background{};    ///< Absent: the preview's.
  std::optional<apps::Framing> view{};  ///< Absent: the preview's. Its aspect is the picture's.
  int supersample = 1;                  ///< Samples along each side of a pixel.
  int motion_blur = 1;                  ///< Moments in each frame,
  double shutter = 0.5;                 ///< over this share of its length.
  /// From 0 to 100, for MP4 and WebP. Absent: an MP4 that is hard to fault, or lossless WebP.
  std::optional<int> quality{};

  gl::Backend backend = gl::Backend::Auto;
  int threads = 1;  ///< For the world. Encoders have their own.
};

struct Progress {
  int done = 0, frames = 0;
  std::optional<double> seconds_left{};  ///< Absent until it can be told.
};

struct Watch {
  /// Called before the first byte is written, and after each frame: by one thread at a time, which
  /// need not be the caller's.
  std::function<void(const Progress&)> progress{};
  /// Set it from any thread or a signal handler, and `run` soon fails.
  const std::atomic<bool>* cancel = nullptr;

  /// Fails once `cancel` is set.
  [[nodiscard]] Status go_on() const {
    return cancel != nullptr && *cancel ? Status(Error{"interrupted"}) : Status();
  }
};

struct Report {
  std::vector<std::string> files{};  ///< For numbered frames, the first and the last.
  int frames = 0;
  std::vector<std::string> notes{};  ///< Where the result had to differ from what was asked.
};

/// Seconds on the clock.
struct Timings {
  double render = 0, encode = 0;  ///< Each alone.
  double bake = 0;                ///< Both, overlapped.
};

/// What a job would make, or what is wrong with it. Quick, and touches no file.
Result<Form> form_of(const Job& job);

/// The files that a job would replace, or what is wrong with it.
Result<std::vector<std::string>> files_replaced_by(const Job& job);

/// Does the whole job, with a world and a headless GL context of its own. So call it on a thread
/// that has no context which must stay current. After a failure or a cancel there is no partial
/// file, and what was there is unchanged, but for numbered frames that were finished.
Result<Report> run(const Effect& effect, const Job& job, const Watch& watch = {});

/// Does the job twice over, and holds all its frames in memory, to time its two halves apart.
Result<Timings> measure(const Effect& effect, const Job& job, const Watch& watch = {});

}  // namespace virga::bake
