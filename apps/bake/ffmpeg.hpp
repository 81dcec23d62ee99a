// The ffmpeg program, fed through its standard input.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "bake/bake.hpp"

namespace virga::bake {

/// No shell is involved, and no signal is raised if it dies. It is killed if it has not finished.
class Ffmpeg {
 public:
  /// The watch must outlive it.
  explicit Ffmpeg(const Watch& watch) : watch_(watch) {}
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;
  ~Ffmpeg();

  Status start(std::vector<std::string> arguments);
  Status feed(std::span<const std::uint8_t> bytes);
  /// Ends its input, and waits for it.
  Status finish();

 private:
  /// Waits a moment, or until it can take input, and collects what it says.
  void listen();

  const Watch& watch_;
  pid_t process_ = 0;
  int input_ = -1, messages_ = -1;
  std::string said_;
};

}  // namespace virga::bake
