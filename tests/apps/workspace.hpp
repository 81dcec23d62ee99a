// Runs the tools as a user would, in a folder of their own.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "virga/image.hpp"

namespace virga::test {

/// Put before a command, it hides every EGL driver.
inline constexpr const char* kWithoutGl = "__EGL_VENDOR_LIBRARY_FILENAMES=none.json";

/// One layer, "ball", of one particle: a red square of side 1 that leaves the origin at `speed`
/// along x, and falls. The view is 8 units tall, on blue. Needs the workspace's white.png.
inline constexpr std::string_view kBall = R"(
[preview]
center = [0, 0]
height = 8
time = 0.5
background = "#0000ff"

[params]
speed = { value = 2, min = -3, max = 3 }

[[layer]]
type = "particles"
name = "ball"
bursts = [{ count = 1 }]
life = 2
direction = [1, 0]
speed = "speed"
size = 1
rotation = 90
color = [1, 0, 0]
texture = "white.png"

[[layer.affector]]
type = "force"
acceleration = [0, -4]
)";

/// A layer to append to an effect. It sorts by depth, so only the CPU plays it. About 50 are alive.
inline constexpr std::string_view kSortedLayer = R"(
[[layer]]
type = "particles"
name = "sorted"
rate = 50
speed = 1
spread = 90
sort = "depth"
)";

struct Outcome {
  int status = 0;
  std::string out, err;
};

using Pixel = std::array<int, 4>;

Pixel pixel(const Image& image, int x, int y);

std::vector<std::string> split(const std::string& text, char separator);

/// Starts with ball.toml, white.png, and mixed.toml, which is the ball and the sorted layer.
class Workspace : public testing::Test {
 protected:
  Workspace();
  ~Workspace() override;

  [[nodiscard]] std::string path(const std::string& name) const;
  void write(const std::string& name, std::string_view bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] Image picture(const std::string& name) const;
  /// The names in a folder, sorted.
  [[nodiscard]] std::vector<std::string> list(const std::string& folder) const;

  [[nodiscard]] Outcome shell(const std::string& command) const;

  /// Runs `virga`, and expects the exit status.
  Outcome run(const std::string& arguments, int status = 0, const std::string& prefix = "") const;

 private:
  std::filesystem::path folder_;
};

}  // namespace virga::test
