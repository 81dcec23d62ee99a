#include <fmt/core.h>

#include <optional>
#include <utility>

#include "cli/commands.hpp"
#include "common/canvas.hpp"
#include "common/csv.hpp"
#include "common/framing.hpp"

namespace virga::cli {

Status dump(const std::string& file, const Options& options, std::vector<double> times) {
  auto input = open_input(file, options);
  if (!input) return input.error();
  apps::Stage& stage = input->stage;

  if (times.empty()) {
    const auto framing = apps::frame_effect(input->effect, stage.info(), 1);
    if (!framing) return framing.error();
    times.push_back(framing->time);
  }

  std::optional<apps::Screen> gpu;
  if (options.backend == gl::Backend::Gpu) {
    auto screen = apps::Screen::create(1, 1, options.backend);
    if (!screen) return screen.error();
    if (Status status = screen->renderer.prepare(stage.world); !status) return status;
    gpu.emplace(std::move(*screen));
  }

  fmt::print("{}", apps::kCsvHeader);
  for (const double time : times) {
    if (Status status = stage.seek(time); !status) return status;
    const auto particles =
        gpu ? gpu->renderer.read(stage.world, stage.instance) : stage.world.read(stage.instance);
    if (!particles) return particles.error();
    const auto& layers = stage.info().layers;
    for (const Particle& particle : *particles) {
      fmt::print("{}", apps::csv_row(time, layers[particle.layer].name, particle));
    }
    for (const apps::ShownBody& body : stage.bodies()) fmt::print("{}", apps::csv_row(time, body));
  }
  return {};
}

}  // namespace virga::cli
