// The costs that should not grow: with the count, with the time, or with the number of instances.
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <limits>
#include <string>

#include "common/canvas.hpp"
#include "common/crowd.hpp"
#include "common/framing.hpp"
#include "subjects.hpp"
#include "tables.hpp"
#include "timing.hpp"
#include "verdict.hpp"

namespace virga::bench {
namespace {

/// The wall time of the quickest whole frame in about half a second. A software rasteriser may
/// manage only one.
double best_frame_ms(apps::Stage& stage, apps::Screen& screen, const Camera& camera) {
  using Clock = std::chrono::steady_clock;
  using Milliseconds = std::chrono::duration<double, std::milli>;
  double best = std::numeric_limits<double>::infinity();
  for (double total = 0; total < 500;) {
    const auto start = Clock::now();
    must(stage.world.advance(kStep));
    screen.canvas.clear({0, 0, 0, 1});
    must(screen.renderer.draw(stage.world, camera));
    screen.canvas.finish();
    const double spent = Milliseconds(Clock::now() - start).count();
    best = std::min(best, spent);
    total += spent;
  }
  return best;
}

}  // namespace

void measure_gpu_path() {
  constexpr int kSide = 512;
  apps::Screen screen = must(apps::Screen::create(kSide, kSide, gl::Backend::Gpu));
  const Effect effect = must(read_effect(gallery_path("fountain")));
  fmt::print(
      "GPU path: fountain.toml, a frame of {0}x{0} on {1}\n\n"
      "|  Particles | Host, ns | Bytes uploaded | Whole frame, ms |\n"
      "|-----------:|---------:|---------------:|----------------:|\n",
      kSide, screen.renderer.device());
  for (std::size_t particles = 1'000; particles <= 10'000'000; particles *= 10) {
    apps::Stage stage = warm_fountain(particles);
    const Camera camera = must(apps::frame_effect(effect, stage.info(), 1)).camera();
    const double host_ns = median_ns([&] {
      must(stage.world.advance(kStep));
      stage.world.draw_list(camera);
    });
    must(screen.renderer.prepare(stage.world));
    const double frame_ms = best_frame_ms(stage, screen, camera);
    fmt::print("| {:>10} | {:8.0f} | {:14} | {:15.2f} |\n", fmt::group_digits(particles), host_ns,
               screen.renderer.stats().uploaded_bytes, frame_ms);
  }
}

void measure_seeking() {
  apps::Stage stage = warm_fountain(10'000);
  const Camera camera = apps::all_seeing_camera();
  const auto frame_after = [&](const Status& moved) {
    must(moved);
    apps::evaluate_all(stage.world, stage.world.draw_list(camera));
  };
  const double frame_ns = median_ns([&] { frame_after(stage.world.advance(kStep)); });
  fmt::print(
      "Seeking: fountain.toml, 10,000 particles evaluated after each seek\n\n"
      "|      To, s |      µs | Frames |\n"
      "|-----------:|--------:|-------:|\n"
      "| next frame | {:7.1f} |      1 |\n",
      frame_ns / 1000);
  for (const int seconds : {100, 10'000, 1'000'000}) {
    int turn = 0;  // Every seek is to particles that the world does not remember.
    const double ns = median_ns([&] {
      must(stage.seek(seconds - 3.0 * (turn++ % 16)));
      frame_after(stage.world.advance(0));
    });
    fmt::print("| {:>10} | {:7.1f} | {:6.2f} |\n", fmt::group_digits(seconds), ns / 1000,
               ns / frame_ns);
  }
}

void measure_loading() {
  fmt::print(
      "Loading into a new world, without the driver. Built-in textures are made on first use\n\n"
      "| Effect     | Layers | File to GLSL, ms | With textures, ms |\n"
      "|:-----------|-------:|-----------------:|------------------:|\n");
  for (const std::string& name : gallery()) {
    std::size_t layers = 0;
    const auto load = [&](World& world) {
      const EffectId effect = must(world.load(gallery_path(name)));
      layers = world.info(effect)->layers.size();
      for (std::size_t i = 0; i < layers; ++i) must(gl::shader_source(world, effect, i));
      return effect;
    };
    const double compile_ns = median_ns([&] {
      World world;
      load(world);
    });
    const double whole_ns = median_ns([&] {
      World world;
      // A burst puts every layer in the draw list, which is the way to its texture.
      must(world.burst(world.play(load(world)), 1));
      for (const Batch& batch : world.draw_list(apps::all_seeing_camera()).batches) {
        static_cast<void>(batch.texture());
      }
    });
    fmt::print("| {:10} | {:6} | {:16.3f} | {:17.3f} |\n", name, layers, compile_ns / 1e6,
               whole_ns / 1e6);
  }
}

void measure_instances() {
  constexpr int kInstances = 2'000;
  apps::Stage stage = must(apps::Stage::create(must(read_effect(gallery_path("campfire")))));
  apps::Crowd crowd = must(apps::Crowd::create(stage, kInstances, 10));
  must(crowd.warm_up(kWarmFrames * kStep));
  const Camera camera = apps::all_seeing_camera();
  const auto frame_ns = [&](apps::Stage& of, bool on_cpu, const auto& step) {
    return median_ns([&] {
      must(step());
      const DrawList& list = of.world.draw_list(camera);
      if (on_cpu) apps::evaluate_all(of.world, list);
    });
  };
  constexpr std::size_t kParticles = 10'000, kAsMuchAs = 50;
  apps::Stage fountain = warm_fountain(kParticles);
  const auto step = [&] { return crowd.step(); };
  double gpu_ns = std::numeric_limits<double>::infinity(), particles_ns = gpu_ns;
  for (int round = 0; round < 9; ++round) {
    gpu_ns = std::min(gpu_ns, frame_ns(stage, false, step) / kInstances);
    const double ns = frame_ns(fountain, true, [&] { return fountain.world.advance(kStep); });
    particles_ns = std::min(particles_ns, ns / kParticles * kAsMuchAs);
  }
  fmt::print(
      "Instances: {} of campfire.toml, each moving. Host time, in ns an instance\n\n"
      "| GPU path | {} particles of the fountain |       Against those | CPU path |\n"
      "|---------:|-----------------------------:|--------------------:|---------:|\n"
      "| {:8.0f} | {:28.0f} | {:>19} | {:8.0f} |\n",
      fmt::group_digits(kInstances), kAsMuchAs, gpu_ns, particles_ns,
      verdict(particles_ns / gpu_ns, 1), frame_ns(stage, true, step) / kInstances);
  constexpr std::size_t kPlays = 200;
  apps::Stage alone = must(apps::Stage::create(must(read_effect(gallery_path("campfire")))));
  const double ns = median_ns(
      [&] {
        for (std::size_t i = 0; i < kPlays; ++i)
          must(alone.world.remove(alone.world.play(alone.effect)));
        must(alone.world.advance(0));
      },
      [] { return kPlays; });
  fmt::print("\nPlaying one, and removing it: {:.0f} ns\n", ns);
}

}  // namespace virga::bench
