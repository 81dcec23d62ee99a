#include <fmt/core.h>

#include <chrono>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

#include "cli/commands.hpp"
#include "common/canvas.hpp"
#include "common/crowd.hpp"
#include "common/framing.hpp"

namespace virga::cli {
namespace {

/// The mean milliseconds of a frame, each of which steps the crowd and then calls `produce`.
Result<double> time_frames(apps::Stage& stage, const BenchArgs& args, const apps::Framing& framing,
                           const std::function<Status()>& produce) {
  // Moving copies stay well inside the view.
  const float radius = args.instances ? framing.height / 4 : 0;
  auto crowd = apps::Crowd::create(stage, args.instances.value_or(1), radius);
  if (!crowd) return crowd.error();
  Status status = crowd->warm_up(args.warmup);
  if (status) status = produce();  // The first frame allocates.

  const auto start = std::chrono::steady_clock::now();
  for (int frame = 0; status && frame < args.frames; ++frame) {
    status = crowd->step();
    if (status) status = produce();
  }
  const std::chrono::duration<double, std::milli> spent = std::chrono::steady_clock::now() - start;
  if (!status) return status.error();
  return spent.count() / args.frames;
}

struct Update {
  std::size_t particles = 0;
  double ms = 0;
};

/// Evaluates the layers that a renderer would ask the CPU for.
Result<Update> time_update(const Input& input, const Options& options, const BenchArgs& args,
                           const apps::Framing& framing) {
  auto stage = apps::Stage::create(input.effect, options.threads);
  if (!stage) return stage.error();
  const std::vector<LayerInfo>& layers = stage->info().layers;
  for (const LayerInfo& layer : layers) {
    if (options.backend != gl::Backend::Gpu || layer.why_cpu.empty()) continue;
    if (layer.type == LayerType::Liquid) continue;
    return Error{fmt::format("the layer '{}' cannot run on the GPU: {}", layer.name, layer.why_cpu),
                 input.effect.path};
  }

  World& world = stage->world;
  const Camera camera = apps::all_seeing_camera();
  const auto ms = time_frames(*stage, args, framing, [&] {
    for (const Batch& batch : world.draw_list(camera).batches) {
      // A liquid's batch already holds what is uploaded.
      if (batch.type != LayerType::Particles) continue;
      // Only a renderer takes a stepped layer off the CPU.
      const LayerInfo& layer = layers[batch.layer];
      if (options.backend == gl::Backend::Cpu || layer.stepped || !layer.why_cpu.empty()) {
        world.evaluate(batch);
      }
    }
    return Status{};
  });
  if (!ms) return ms.error();
  return Update{apps::evaluate_all(world, world.draw_list(camera)), *ms};
}

Result<double> time_drawing(apps::Stage& stage, const Options& options, const BenchArgs& args,
                            const apps::Framing& framing) {
  auto screen = apps::Screen::create(args.size.width, args.size.height, options.backend);
  if (!screen) return screen.error();
  if (const Status status = screen->renderer.prepare(stage.world); !status) return status.error();
  fmt::print(stderr, "drawing on {}\n", screen->renderer.device());
  const Camera camera = framing.camera();
  return time_frames(stage, args, framing, [&] {
    screen->canvas.clear(stage.info().preview.background);
    Status status = screen->renderer.draw(stage.world, camera);
    screen->canvas.finish();
    return status;
  });
}

}  // namespace

Status bench(const std::string& file, const Options& options, const BenchArgs& args) {
  auto input = open_input(file, options);
  if (!input) return input.error();
  const auto framing = apps::frame_effect(input->effect, input->stage.info(), args.size.aspect());
  if (!framing) return framing.error();

  const auto update = time_update(*input, options, args, *framing);
  if (!update) return update.error();
  std::vector<std::pair<const char*, std::string>> results{
      {"particles", fmt::format("{}", update->particles)},
      {"update_ms", fmt::format("{:.6f}", update->ms)}};
  if (args.draw) {
    const auto ms = time_drawing(input->stage, options, args, *framing);
    if (!ms) return ms.error();
    results.emplace_back("frame_ms", fmt::format("{:.6f}", *ms));
  }

  const char* separator = "{";
  for (const auto& [name, value] : results) {
    if (args.json) {
      fmt::print("{}\"{}\": {}", std::exchange(separator, ", "), name, value);
    } else {
      fmt::print("{} {}\n", name, value);
    }
  }
  if (args.json) fmt::print("}}\n");
  return {};
}

}  // namespace virga::cli
