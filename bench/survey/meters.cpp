#include "meters.hpp"

#include <fmt/core.h>
#include <sys/resource.h>

#include <cmath>
#include <cstdlib>
#include <fstream>

#include "common/crowd.hpp"
#include "common/framing.hpp"
#include "common/png.hpp"
#include "must.hpp"
#include "timing.hpp"

namespace virga::bench {
namespace {

double children_ms() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  const auto ms = [](timeval time) {
    return 1e3 * static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e3;
  };
  return ms(usage.ru_utime) + ms(usage.ru_stime);
}

}  // namespace

double best_ms(const std::function<void()>& job, const std::function<void()>& prepare) {
  constexpr double kEnoughNs = 4e7;
  double best = HUGE_VAL;
  const double first = thread_ns();
  for (int run = 0; run < 9 && thread_ns() - first < kEnoughNs; ++run) {
    prepare();
    const double start = thread_ns();
    job();
    best = std::min(best, thread_ns() - start);
  }
  return best / 1e6;
}

std::size_t play_frame(apps::Stage& stage) {
  must(stage.advance(apps::kFrameSeconds));
  return apps::evaluate_all(stage.world, stage.world.draw_list(apps::all_seeing_camera()));
}

double load_ms(const std::string& text, const std::string& path) {
  return best_ms([&] {
    apps::Stage stage = must(apps::Stage::create(must(parse_effect(text, path))));
    play_frame(stage);
  });
}

bool is_wanted(std::string_view name, std::string_view only) {
  return name.find(only) != std::string_view::npos;
}

std::string repeated(int count, const std::function<std::string(int)>& item) {
  std::string all;
  for (int i = 0; i < count; ++i) all += item(i);
  return all;
}

std::string painted_png(int pixels) {
  const int side = static_cast<int>(std::sqrt(pixels));
  Image image{side, side, {}};
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const int grain = (x * x * 31 + y * y * 17 + x * y) % 7;
      const int alpha = (x * 8 / side + y * 8 / side) % 3 == 0 ? 0 : 255 - grain;
      for (const int value : {x * 240 / side + grain, y * 240 / side, 128, alpha}) {
        image.rgba.push_back(static_cast<std::uint8_t>(value));
      }
    }
  }
  return must(apps::encode_png(image));
}

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "virga-bench-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  folder_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view bytes) const {
  std::filesystem::create_directories((folder_ / name).parent_path());
  std::ofstream(path(name), std::ios::binary) << bytes;
  return path(name);
}

Scratch::Run Scratch::virga(const std::string& arguments) const {
  const std::string line =
      fmt::format("cd '{}' && exec '{}' {} >.out 2>.err", folder_.string(), VIRGA_TOOL, arguments);
  const double before = children_ms();
  if (std::system(line.c_str()) != 0) {
    throw std::runtime_error("virga " + arguments + ": " + must(read_file(path(".err"))));
  }
  return {children_ms() - before, must(read_file(path(".out")))};
}

}  // namespace virga::bench
