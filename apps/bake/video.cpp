// GIF and MP4.
#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "bake/ffmpeg.hpp"
#include "bake/sink.hpp"
#include "common/output.hpp"

namespace virga::bake {
namespace {

/// x264's constant rate factors for the qualities 0 and 100. It has 0 too, which few players take.
constexpr double kWorstRateFactor = 41, kBestRateFactor = 11;
constexpr int kVideoQuality = 80;

using Arguments = std::vector<std::string>;

/// Each frame has a palette of its own: one for all would have to wait for the last frame.
Arguments gif_arguments() {
  return {"-filter_complex",
          "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=sierra2_4a",
          "-gifflags",
          "0",
          "-f",
          "gif"};
}

/// H.264 in 4:2:0, with the matrix and range that players assume, and tags that say so.
Arguments mp4_arguments(int quality) {
  const double factor = kWorstRateFactor + (kBestRateFactor - kWorstRateFactor) * quality / 100;
  // clang-format off
  return {"-vf", "scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd,format=yuv420p",
          "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
          "-color_range", "tv", "-c:v", "libx264", "-preset", "faster",
          "-crf", fmt::format("{:g}", factor), "-movflags", "+faststart", "-f", "mp4"};
  // clang-format on
}

void lay_on_black(Image& picture) {
  for (std::uint8_t *at = picture.rgba.data(), *end = at + picture.rgba.size(); at != end;
       at += 4) {
    if (at[3] == 255) continue;
    for (int c = 0; c < 3; ++c) at[c] = static_cast<std::uint8_t>((at[c] * at[3] + 127) / 255);
    at[3] = 255;
  }
}

/// A GIF's pixel is there or not. An ordered pattern keeps a glow's strength on any background, and
/// stands still from frame to frame.
void dither_alpha(Image& picture) {
  const auto threshold = [](int x, int y) {
    int rank = 0;
    for (int bit = 0; bit < 3; ++bit) rank = rank * 4 + ((x ^ y) >> bit & 1) * 2 + (y >> bit & 1);
    return 4 * rank + 2;
  };
  std::uint8_t* at = picture.rgba.data();
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x, at += 4) {
      if (at[3] != 0 && at[3] != 255) at[3] = at[3] >= threshold(x, y) ? 255 : 0;
      if (at[3] == 0) at[0] = at[1] = at[2] = 0;
    }
  }
}

bool has_holes(const Image& picture) {
  for (std::size_t at = 3; at < picture.rgba.size(); at += 4) {
    if (picture.rgba[at] == 0) return true;
  }
  return false;
}

class VideoSink final : public Sink {
 public:
  VideoSink(const Plan& plan, const Watch& watch, apps::Draft draft)
      : plan_(plan), draft_(std::move(draft)), ffmpeg_(watch) {}

  Status begin() {
    const Job& job = plan_.job;
    // clang-format off
    Arguments all{"-f", "rawvideo", "-pixel_format", "rgba", "-framerate", fmt::format("{}", job.fps),
                  "-video_size", fmt::format("{}x{}", job.width, job.height), "-i", "pipe:0"};
    // clang-format on
    const Arguments own = plan_.form == Form::Gif
                              ? gif_arguments()
                              : mp4_arguments(job.quality.value_or(kVideoQuality));
    all.insert(all.end(), own.begin(), own.end());
    // With its protocol named, no path is taken for an option, an address or a pattern.
    all.insert(all.end(), {"-y", "file:" + draft_.hidden_path().string()});
    return named(ffmpeg_.start(std::move(all)));
  }

  Turn encode(int /*frame*/, Image picture) override {
    (plan_.form == Form::Gif ? dither_alpha : lay_on_black)(picture);
    const bool holes = plan_.form == Form::Gif && has_holes(picture);
    return [this, holes, pixels = std::move(picture.rgba)]() mutable {
      // ffmpeg clears only a frame that has a hole, and any other would show through the next.
      if (holes && !held_has_holes_)
        std::fill_n(held_.begin(), std::min<std::size_t>(held_.size(), 4), 0);
      held_has_holes_ = holes;
      return named(ffmpeg_.feed(std::exchange(held_, std::move(pixels))));
    };
  }

  Result<std::vector<std::string>> finish() override {
    Status status = named(ffmpeg_.feed(held_));
    if (status) status = named(ffmpeg_.finish());
    if (status) status = draft_.commit();
    if (!status) return status.error();
    return std::vector{plan_.job.output};
  }

 private:
  [[nodiscard]] Status named(const Status& status) const {
    return status ? status : Error{status.error().message, plan_.job.output};
  }

  const Plan& plan_;
  std::vector<std::uint8_t> held_;  ///< The latest frame, which waits for the next.
  bool held_has_holes_ = false;
  apps::Draft draft_;
  Ffmpeg ffmpeg_;  ///< Declared last, to be gone before its file is removed.
};

}  // namespace

OpenSink open_video(const Plan& plan, const Watch& watch) {
  auto draft = apps::Draft::create(plan.job.output);
  if (!draft) return draft.error();
  auto sink = std::make_unique<VideoSink>(plan, watch, *std::move(draft));
  if (const Status status = sink->begin(); !status) return status.error();
  return {std::move(sink)};
}

}  // namespace virga::bake
