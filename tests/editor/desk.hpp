// A folder of its own for a test's files.
#pragma once

#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

#include "editor/model/project.hpp"

namespace virga::editor {

inline testing::AssertionResult ok(const auto& result) {
  if (result) return testing::AssertionSuccess();
  return testing::AssertionFailure() << result.error().text();
}

inline Path layer_path(std::size_t index) { return Path() / "layer" / index; }

class Desk {
 public:
  Desk() {
    std::string name = testing::TempDir() + "virga-editor-XXXXXX";
    folder_ = mkdtemp(name.data());
  }
  Desk(const Desk&) = delete;
  Desk& operator=(const Desk&) = delete;
  ~Desk() { std::filesystem::remove_all(folder_); }

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ / name; }

  std::string write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
    return path(name);
  }

  /// Empty if there is no such file.
  [[nodiscard]] std::string read(const std::string& name) const {
    const Result<std::string> bytes = read_file(path(name));
    return bytes ? *bytes : "";
  }

  [[nodiscard]] Project project() const { return {path("journals"), {}, 1}; }

  /// A Cocos2d emitter of large, still, red particles, whose texture is in a folder beside it.
  [[nodiscard]] std::string write_plist() const {
    // A TGA of one white pixel.
    write("art/dot.tga",
          std::string("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08\xff\xff\xff\xff", 22));
    std::string text = "<?xml version='1.0'?><plist version='1.0'><dict>";
    for (const auto& [key, number] : {std::pair("maxParticles", 10),
                                      {"particleLifespan", 2},
                                      {"duration", -1},
                                      {"startParticleSize", 64},
                                      {"finishParticleSize", 64},
                                      {"blendFuncSource", 770},
                                      {"blendFuncDestination", 771},
                                      {"startColorRed", 1},
                                      {"startColorAlpha", 1},
                                      {"finishColorRed", 1},
                                      {"finishColorAlpha", 1}}) {
      text += "<key>" + std::string(key) + "</key><real>" + std::to_string(number) + "</real>";
    }
    return write("art/dots.plist",
                 text + "<key>textureFileName</key><string>dot.tga</string></dict></plist>");
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace virga::editor
