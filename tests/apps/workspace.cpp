#include "apps/workspace.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "common/output.hpp"
#include "virga/host.hpp"

namespace virga::test {

namespace fs = std::filesystem;

Pixel pixel(const Image& image, int x, int y) {
  const auto channel = [&](int i) { return image.rgba.at(4 * (y * image.width + x) + i); };
  return {channel(0), channel(1), channel(2), channel(3)};
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

Workspace::Workspace() {
  std::string name = fs::temp_directory_path() / "virga-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  folder_ = name;
  write("ball.toml", kBall);
  write("mixed.toml", std::string(kBall).append(kSortedLayer));
  EXPECT_TRUE(apps::write_png(path("white.png"), {1, 1, {255, 255, 255, 255}}));
}

Workspace::~Workspace() { fs::remove_all(folder_); }

std::string Workspace::path(const std::string& name) const { return folder_ / name; }

void Workspace::write(const std::string& name, std::string_view bytes) const {
  fs::create_directories((folder_ / name).parent_path());
  std::ofstream(path(name), std::ios::binary) << bytes;
}

std::string Workspace::read(const std::string& name) const {
  const auto bytes = read_file(path(name));
  if (!bytes) throw std::runtime_error(bytes.error().text());
  return *bytes;
}

Image Workspace::picture(const std::string& name) const {
  const auto image = decode_image(read(name));
  if (!image) throw std::runtime_error(image.error().text());
  return *image;
}

std::vector<std::string> Workspace::list(const std::string& folder) const {
  std::vector<std::string> names;
  for (const auto& file : fs::directory_iterator(path(folder))) {
    names.push_back(file.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

Outcome Workspace::shell(const std::string& command) const {
  const std::string line = "cd '" + folder_.string() + "' && { " + command + "; } >.out 2>.err";
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

Outcome Workspace::run(const std::string& arguments, int status, const std::string& prefix) const {
  Outcome outcome = shell(prefix + " '" VIRGA_TOOL "' " + arguments);
  EXPECT_EQ(outcome.status, status) << "virga " << arguments << '\n' << outcome.err;
  return outcome;
}

}  // namespace virga::test
