// Every shape, affector, substance and surface, beside its baseline and its peer.
#include <fmt/core.h>

#include <cmath>
#include <cstdio>
#include <memory>

#include "common/canvas.hpp"
#include "common/crowd.hpp"
#include "common/framing.hpp"
#include "features.hpp"
#include "fountain.hpp"
#include "meters.hpp"
#include "must.hpp"
#include "tables.hpp"
#include "timing.hpp"
#include "virga/plain.hpp"
#include "virga/virga.h"

namespace virga::bench {
namespace {

/// Particles are at their full number after a life. Liquid is timed while it splashes.
double warm_seconds(const std::string& text) {
  return text.find("\"liquid\"") == std::string::npos ? 3 : 0.5;
}

apps::Stage warm_stage(const std::string& text) {
  apps::Stage stage = must(apps::Stage::create(must(parse_effect(text))));
  must(stage.seek(warm_seconds(text)));
  return stage;
}

double cpp_ns(const std::string& text) {
  apps::Stage stage = warm_stage(text);
  std::size_t live = 0;
  return median_ns([&] { live = play_frame(stage); }, [&] { return live; });
}

double c_ns(const std::string& text) {
  const std::shared_ptr<virga_world> owner(virga_world_create(nullptr),
                                           [](virga_world* it) { virga_world_destroy(&it); });
  virga_world* world = owner.get();
  const auto check = [world](virga_status status) {
    if (status != VIRGA_OK) throw std::runtime_error(virga_last_error(world)->text);
  };
  const virga_source source{text.c_str(), "", nullptr, 0};
  virga_effect effect{};
  virga_instance instance{};
  check(virga_load_source(world, &source, &effect));
  check(virga_play(world, effect, nullptr, &instance));
  check(virga_seek(world, instance, warm_seconds(text)));
  const virga_camera camera = virga_camera_flat({0, 0}, 1000, 1);
  std::size_t live = 0;
  const auto frame = [&] {
    check(virga_advance(world, apps::kFrameSeconds));
    virga_list list{};
    check(virga_draw_list(world, &camera, nullptr, &list));
    live = 0;
    for (std::size_t batch = 0; batch < list.batch_count; ++batch) {
      virga_sprites sprites{};
      check(virga_evaluate(world, batch, &sprites));
      live += sprites.count;
    }
  };
  return median_ns(frame, [&] { return live; });
}

/// By the command's own clock, which other programs disturb.
double command_ns(const Scratch& scratch, const std::string& text) {
  scratch.write("feature.toml", text);
  const std::string out = scratch
                              .virga(fmt::format("bench feature.toml --backend cpu --warmup {} "
                                                 "--frames {}",
                                                 warm_seconds(text), kTimedFrames))
                              .out;
  const auto value = [&](const char* name) {
    return std::stod(out.substr(out.find(' ', out.find(name))));
  };
  return 1e6 * value("update_ms") / value("particles");
}

std::string ogre_ns(const Feature& feature, int particles) {
  if (feature.ogre_type.empty()) return "";
  const bool emits = feature.ogre_part == "emitter";
  const auto peer = make_ogre_feature(particles, emits ? feature.ogre_type : "Point",
                                      emits ? "" : feature.ogre_type);
  return fmt::format("{:.0f}", median_ns([&] { peer->frame(); }, [&] { return peer->live(); }));
}

void print_played(const FeatureGroup& group, const std::string& only) {
  const auto [small, large] = group.sizes;
  fmt::print(
      "Features, {0}: ns a frame for each live particle. Ogre, C and the command have {1}\n\n"
      "| Case                    | {1:6} | {2:6} | Of the first | Ogre |      C | Command | Load, "
      "ms |\n"
      "|:------------------------|-------:|-------:|-------------:|-----:|-------:|--------:|------"
      "---:|\n",
      group.name, small, large);
  const Scratch scratch;
  double first = 0;
  for (const Feature& feature : group.features) {
    if (first > 0 && !is_wanted(group.name + '/' + feature.name, only)) continue;
    const std::string text = feature.text(small);
    const double ns = cpp_ns(feature.text(large));
    if (first == 0) first = ns;
    // In turn, since whichever follows a wait finds the processor slow.
    double cpp = HUGE_VAL, c = HUGE_VAL;
    for (int round = 0; round < 3; ++round) {
      cpp = std::min(cpp, cpp_ns(text));
      c = std::min(c, c_ns(text));
    }
    fmt::print("| {:23} | {:6.1f} | {:6.1f} | {:11.1f}x | {:>4} | {:6.1f} | {:7.1f} | {:8.2f} |\n",
               feature.name, cpp, ns, ns / first, ogre_ns(feature, small), c,
               command_ns(scratch, text), load_ms(text));
    std::fflush(stdout);
  }
}

constexpr int kDrawnWidth = 640, kDrawnHeight = 360;

/// Of all threads, as a software rasteriser has its own.
double process_ms() { return 1e3 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// The quickest of a few frames, without their advances.
double drawing_ms(apps::Stage& stage, const std::function<void()>& draw) {
  double best = HUGE_VAL;
  for (int frame = 0; frame < 5; ++frame) {
    must(stage.advance(apps::kFrameSeconds));
    const double start = process_ms();
    draw();
    best = std::min(best, process_ms() - start);
  }
  return best;
}

void print_drawn(const FeatureGroup& group, const std::string& only) {
  apps::Screen screen = must(apps::Screen::create(kDrawnWidth, kDrawnHeight, gl::Backend::Auto));
  fmt::print(
      "Features, {0}: ms to draw {3}x{4} as triangles, and with GL on {5}\n\n"
      "| Case                    | Triangles, {1:5} | {2:6} | GL, {1:5} | {2:6} |\n"
      "|:------------------------|-----------------:|-------:|----------:|-------:|\n",
      group.name, group.sizes[0], group.sizes[1], kDrawnWidth, kDrawnHeight,
      screen.renderer.device());
  for (const Feature& feature : group.features) {
    if (!is_wanted(group.name + '/' + feature.name, only)) continue;
    std::array<double, 2> triangles{}, with_gl{};
    for (std::size_t i = 0; i < group.sizes.size(); ++i) {
      const std::string text = feature.text(group.sizes[i]);
      apps::Stage stage = warm_stage(text);
      const Camera camera = must(apps::frame_effect(must(parse_effect(text)), stage.info(),
                                                    1.0f * kDrawnWidth / kDrawnHeight))
                                .camera();
      plain::Builder builder;
      triangles[i] = drawing_ms(stage, [&] {
        must(builder.build(stage.world, camera, {kDrawnWidth, kDrawnHeight}));
      });
      with_gl[i] = drawing_ms(stage, [&] {
        screen.canvas.clear({0, 0, 0, 1});
        must(screen.renderer.draw(stage.world, camera));
        screen.canvas.finish();
      });
    }
    fmt::print("| {:23} | {:16.3f} | {:6.2f} | {:9.1f} | {:6.1f} |\n", feature.name, triangles[0],
               triangles[1], with_gl[0], with_gl[1]);
    std::fflush(stdout);
  }
}

}  // namespace

void survey_features(const std::string& only) {
  for (const FeatureGroup& group : feature_groups()) {
    const auto wanted = [&](const Feature& feature) {
      return is_wanted(group.name + '/' + feature.name, only);
    };
    if (std::ranges::none_of(group.features, wanted)) continue;
    (group.drawn ? print_drawn : print_played)(group, only);
    std::puts("");
  }
}

}  // namespace virga::bench
