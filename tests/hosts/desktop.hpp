// A screen of its own, on which a test runs a program as a user would.
//
//     Desktop desktop;
//     desktop.run({built("example_glfw"), "effects/campfire.toml"});
//     ASSERT_TRUE(desktop.shows([](const Image& shot) { return share(shot, is_flame) > 0.002; }));
//     desktop.input({"keydown", "Right"});
#pragma once

#include <gtest/gtest.h>
#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "virga/image.hpp"

namespace virga::test {

using Command = std::vector<std::string>;

/// The path of a program of this build.
inline std::string built(const std::string& name) { return VIRGA_BIN_DIR "/" + name; }

/// A child, which starts in the root of the source tree and ends with this object.
class Process {
 public:
  /// `environment` holds `NAME=value`. Its standard output goes to the descriptor `output`.
  Process(const Command& command, const Command& environment, int output = 1);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Its exit status, 128 plus the signal that ended it, or -1 if it still runs after `seconds`.
  int wait(double seconds);

 private:
  pid_t id_ = 0;
  int status_ = -1;
};

/// An Xvfb with no window manager. Trouble with the tools is thrown.
class Desktop {
 public:
  static constexpr double kPatience = 120;

  explicit Desktop(int width = 640, int height = 480);

  /// Starts the program, in place of the one before.
  void run(const Command& command, Command environment = {});
  /// Takes screenshots until one meets the condition. Fails once the program has ended, or after
  /// `seconds`. The last is kept in `screenshots` beside the programs, under the test's name.
  testing::AssertionResult shows(const std::function<bool(const Image&)>& condition,
                                 double seconds = kPatience);
  /// The last that `shows` took.
  [[nodiscard]] const Image& shot() const { return shot_; }
  /// Takes xdotool's arguments. Keys go to the window under the pointer, which starts in the
  /// middle.
  void input(Command arguments) const;
  /// As `Process::wait`, for a program that ends by itself.
  int exit_status(double seconds = kPatience) { return program_->wait(seconds); }

 private:
  std::optional<Process> server_, program_;
  std::string display_;
  Image shot_;
};

Image screenshot(const std::string& display);

/// A part of a picture, from 0 at the top left to 1.
struct Area {
  double left = 0, top = 0, right = 1, bottom = 1;
};

/// The share of the pixels in `area` whose red, green and blue pass the test.
double share(const Image& image, const std::function<bool(int, int, int)>& test, Area area = {});

/// Bright and warm.
inline bool is_flame(int red, int green, int blue) {
  return red > 180 && green > 60 && red > blue + 60;
}

}  // namespace virga::test
