// Where frames go: one class for each form of file.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "bake/plan.hpp"

namespace virga::bake {

/// One that is destroyed before it has finished leaves nothing behind.
class Sink {
 public:
  /// The rest of a frame's work, which is done in the order of the frames, one at a time.
  using Turn = std::function<Status()>;

  Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  virtual ~Sink() = default;

  /// Called from several threads at once.
  virtual Turn encode(int frame, Image picture) = 0;
  /// Puts the files in place, and returns their paths.
  virtual Result<std::vector<std::string>> finish() = 0;
};

using OpenSink = Result<std::unique_ptr<Sink>>;

// The plan and the watch must outlive a sink.

/// One picture, or numbered ones.
OpenSink open_pictures(const Plan& plan);
OpenSink open_sheet(const Plan& plan, const Watch& watch);
OpenSink open_webp(const Plan& plan);
/// GIF and MP4.
OpenSink open_video(const Plan& plan, const Watch& watch);

/// The path of the file that holds a frame.
std::string path_of(const Plan& plan, int frame);

/// A still WebP file, lossless unless it has a quality.
Result<std::string> encode_webp(const Image& picture, std::optional<int> quality);

}  // namespace virga::bake
