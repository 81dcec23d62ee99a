// A folder of real files that goes with its test.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "support/scene.hpp"

namespace virga::test {

class Scratch {
 public:
  Scratch() : root_(std::filesystem::temp_directory_path() / "virga-XXXXXX") {
    if (mkdtemp(root_.data()) == nullptr) throw std::runtime_error("no temporary folder");
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }

  [[nodiscard]] std::string path(const std::string& name) const { return root_ + "/" + name; }

  std::string write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
  }

  void link(const std::string& name, const std::string& target) const {
    std::filesystem::create_symlink(target, path(name));
  }

 private:
  std::string root_;
};

/// A TGA file of one colour, in runs of 128 pixels.
inline std::string flat_tga(int width, int height, char red = 0) {
  const auto byte = [](int value) { return static_cast<char>(value); };
  std::string bytes{0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0};
  bytes += {byte(width), byte(width >> 8), byte(height), byte(height >> 8), 32, 8};
  for (int left = width * height; left > 0; left -= 128) {
    bytes += {byte(127 + std::min(left, 128)), 0, 0, red, byte(255)};
  }
  return bytes;
}

inline std::string repeated(const std::string& text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace virga::test
