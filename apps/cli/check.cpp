#include <fmt/core.h>

#include <cstddef>
#include <optional>
#include <vector>

#include "cli/commands.hpp"
#include "common/canvas.hpp"

namespace virga::cli {
namespace {

/// Where the layers would run on a GPU that lacks nothing, or on the CPU if that is asked for.
std::vector<gl::Placement> placements_on_paper(const EffectInfo& info, gl::Backend backend) {
  std::vector<gl::Placement> placements;
  for (const LayerInfo& layer : info.layers) {
    if (!layer.why_cpu.empty()) {
      placements.push_back({false, layer.why_cpu});
    } else if (layer.type != LayerType::Particles) {
      placements.push_back({true, layer.type == LayerType::Clouds ? "clouds" : "sprite"});
    } else if (layer.stepped) {
      placements.push_back({false, "stepped: " + layer.why_stepped});
    } else if (backend == gl::Backend::Cpu) {
      placements.push_back({false, "closed form, but the CPU was asked for"});
    } else {
      placements.push_back({true, "closed form; no driver was tried"});
    }
  }
  return placements;
}

/// Made for the first file that needs it, as a context takes far longer than a check.
using SharedScreen = std::optional<Result<apps::Screen>>;

Result<std::vector<gl::Placement>> place(apps::Stage& stage, gl::Backend backend,
                                         SharedScreen& shared) {
  if (backend == gl::Backend::Cpu) return placements_on_paper(stage.info(), backend);
  if (!shared) {
    shared.emplace(apps::Screen::create(1, 1, backend));
    if (!*shared && backend != gl::Backend::Gpu) report(shared->error(), "warning");
  }
  Result<apps::Screen>& screen = *shared;
  if (screen) return screen->renderer.placements(stage.world, stage.effect);
  if (backend == gl::Backend::Gpu) return screen.error();
  return placements_on_paper(stage.info(), backend);
}

Status check_file(const std::string& file, const Options& options, SharedScreen& screen) {
  auto input = open_input(file, options);
  if (!input) return input.error();
  const auto placements = place(input->stage, options.backend, screen);
  if (!placements) return Error{placements.error().message, file, placements.error().line};

  fmt::print("{}: ok\n", file);
  const auto& layers = input->stage.info().layers;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const auto& [gpu, why] = (*placements)[i];
    fmt::print("  {}: {} ({}), peak {}\n", layers[i].name, gpu ? "gpu" : "cpu", why,
               layers[i].peak);
  }
  return {};
}

}  // namespace

Status check(const std::vector<std::string>& files, const Options& options) {
  SharedScreen screen;
  if (files.size() == 1) return check_file(files[0], options, screen);
  int failed = 0;
  for (const std::string& file : files) {
    if (const Status status = check_file(file, options, screen); !status) {
      report(status.error());
      ++failed;
    }
  }
  if (failed == 0) return {};
  return Error{fmt::format("{} of {} files failed", failed, files.size())};
}

}  // namespace virga::cli
