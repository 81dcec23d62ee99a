// Water and clouds, beside the plain recipes as a user would write them.
#include <fmt/format.h>

#include <chrono>
#include <span>
#include <string_view>
#include <vector>

#include "common/canvas.hpp"
#include "common/framing.hpp"
#include "common/stage.hpp"
#include "must.hpp"
#include "tables.hpp"
#include "timing.hpp"
#include "verdict.hpp"

namespace virga::bench {
namespace {

constexpr int kWidth = 1920, kHeight = 1080;
constexpr int kFrames = 180;

struct Picture {
  std::string_view name;
  double target = 0;  ///< How many times as fast as the first of its group it should be.
};

struct Entrant {
  apps::Stage stage;
  Camera camera;
  double total_ms = 0, worst_ms = 0;
};

/// They take turns frame by frame, so that the machine's other work slows them alike. The clock
/// runs from the draw list to the last pixel, and leaves out the liquid's physics.
void race(apps::Screen& screen, std::span<const Picture> group) {
  std::vector<Entrant> entrants;
  for (const Picture& picture : group) {
    const Effect effect =
        must(read_effect(fmt::format("{}/{}.toml", VIRGA_PICTURES, picture.name)));
    apps::Stage stage = must(apps::Stage::create(effect));
    const Camera camera =
        must(apps::frame_effect(effect, stage.info(), 1.0f * kWidth / kHeight)).camera();
    must(screen.renderer.prepare(stage.world));
    entrants.push_back({std::move(stage), camera});
  }
  for (int frame = -3; frame < kFrames; ++frame) {
    for (Entrant& entrant : entrants) {
      must(entrant.stage.advance(kStep));
      screen.canvas.clear(entrant.stage.info().preview.background);
      screen.canvas.finish();
      const auto start = std::chrono::steady_clock::now();
      must(screen.renderer.draw(entrant.stage.world, entrant.camera));
      screen.canvas.finish();
      const std::chrono::duration<double, std::milli> spent =
          std::chrono::steady_clock::now() - start;
      if (frame < 0) continue;
      entrant.total_ms += spent.count();
      entrant.worst_ms = std::max(entrant.worst_ms, spent.count());
    }
  }
  for (std::size_t i = 0; i < group.size(); ++i) {
    const double total = entrants[i].total_ms;
    fmt::print("| {:<15} | {:7.2f} | {:7.2f} | {:>23} |\n", group[i].name, total / kFrames,
               entrants[i].worst_ms,
               i == 0 ? "" : verdict(entrants[0].total_ms / total, group[i].target));
  }
}

}  // namespace

void race_pictures() {
  apps::Screen screen = must(apps::Screen::create(kWidth, kHeight, gl::Backend::Auto));
  fmt::print(
      "Pictures: ms to draw a frame of {}x{} on {}\n\n"
      "| Scene           |    Mean |   Worst | Beside the plain recipe |\n"
      "|:----------------|--------:|--------:|------------------------:|\n",
      kWidth, kHeight, screen.renderer.device());
  constexpr Picture kWater[] = {{"water-plain"}, {"water-classic", 2}, {"water-lit", 1}};
  constexpr Picture kClouds[] = {
      {"clouds-plain"}, {"clouds-classic", 1}, {"clouds-lit", 0.5}, {"clouds-horizon", 0.5}};
  race(screen, kWater);
  race(screen, kClouds);
}

}  // namespace virga::bench
