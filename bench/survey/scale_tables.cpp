// Each job at its usual size, and at ten times that. None should take much over ten times as long.
#include <fmt/core.h>

#include <cstdio>
#include <optional>

#include "common/crowd.hpp"
#include "common/framing.hpp"
#include "growth.hpp"
#include "must.hpp"
#include "tables.hpp"
#include "timing.hpp"
#include "virga/schema.hpp"

namespace virga::bench {
namespace {

struct Costs {
  double load_ms = 0, frame_ms = 0, seek_ms = 0;
};

Costs costs_of(const Growth& growth, int size, const Scratch& scratch) {
  const std::string text = growth.text(size), path = scratch.path("effect.toml");
  apps::Stage stage = must(apps::Stage::create(must(parse_effect(text, path))));
  const bool liquid = apps::Rig::is_needed(stage.info());
  const double life = stage.info().layers[0].longest_life;
  Costs costs{load_ms(text, path)};
  if (!liquid) {
    int turn = 0;
    costs.seek_ms = best_ms([&] {
      must(stage.seek(1000 - 100 * turn++));
      play_frame(stage);
    });
  }
  apps::Crowd crowd = must(
      apps::Crowd::create(stage, growth.instances ? size : 1, growth.instances ? 50.0f : 0.0f));
  must(crowd.warm_up(liquid ? 0.5 : life));
  const Camera camera = apps::all_seeing_camera();
  costs.frame_ms = median_ns([&] {
                     must(crowd.step());
                     apps::evaluate_all(stage.world, stage.world.draw_list(camera));
                   }) /
                   1e6;
  return costs;
}

std::string pair_of(double usual, double large) {
  if (usual == 0) return fmt::format("{:8} | {:6}", "", "");
  return fmt::format("{:8.3f} | {:5.1f}x", usual, large / usual);
}

/// A world with so many instances, of one effect or each of its own.
struct Populated {
  Populated(const std::string& text, int count, bool apart)
      : description(must(parse_effect(text))) {
    for (int i = 0; i < count; ++i) {
      if (apart || i == 0) effects.push_back(must(world.load(description)));
      const auto along = static_cast<float>(i * 7919 % count);
      instances.push_back(
          world.play(effects.back(), {.position = {along, 0, along}, .order = along}));
    }
    for (int i = 0; i < 4; ++i) frame();
  }

  void frame(const Selection& selection = {}) {
    must(world.advance(0.1));
    apps::evaluate_all(world, world.draw_list(apps::all_seeing_camera(), selection));
  }

  Effect description;
  World world;
  std::vector<EffectId> effects;
  std::vector<InstanceId> instances;
};

struct Call {
  const char* name;
  std::function<void(Populated&)> run;
  bool apart = false;
};

std::function<void(Populated&)> on_each(const std::function<Status(World&, InstanceId)>& call) {
  return [call](Populated& all) {
    for (const InstanceId id : all.instances) must(call(all.world, id));
    all.frame();
  };
}

std::vector<Call> calls_on_many() {
  return {
      {"a frame", [](Populated& all) { all.frame(); }},
      {"a frame, back to front", [](Populated& all) { all.frame({.order = Order::BackToFront}); }},
      {"a frame, of a list", [](Populated& all) { all.frame({.instances = all.instances}); }},
      {"a frame, on a budget",
       [](Populated& all) {
         must(all.world.set_budget(500));
         all.frame();
       }},
      {"a frame, of as many effects", [](Populated& all) { all.frame(); }, true},
      {"play",
       [](Populated& all) {
         for (InstanceId& id : all.instances) id = all.world.play(all.effects[0]);
       }},
      {"burst", on_each([](World& world, InstanceId id) { return world.burst(id, 5); })},
      {"seek", on_each([](World& world, InstanceId id) { return world.seek(id, 0.5); })},
      {"stop", on_each([](World& world, InstanceId id) { return world.stop(id); })},
      {"remove", on_each([](World& world, InstanceId id) { return world.remove(id); })},
      {"read",
       [](Populated& all) {
         for (const InstanceId id : all.instances) must(all.world.read(id));
       }},
      {"bounds",
       [](Populated& all) {
         for (const InstanceId id : all.instances) must(all.world.bounds(id));
       }},
      {"checkpoint",
       [](Populated& all) {
         for (const InstanceId id : all.instances) must(all.world.checkpoint(id));
       }},
      {"shift_origin",
       [](Populated& all) {
         must(all.world.shift_origin({9, 0, 0}));
       }},
      {"reload", [](Populated& all) { must(all.world.reload(all.effects[0], all.description)); }},
      {"reload, of as many effects",
       [](Populated& all) {
         for (const EffectId id : all.effects) must(all.world.reload(id, all.description));
       },
       true},
      {"load, of as many effects",
       [](Populated& all) {
         for (EffectId& id : all.effects) id = must(all.world.load(all.description));
       },
       true},
      {"unload, of as many effects",
       [](Populated& all) {
         for (const EffectId id : all.effects) must(all.world.unload(id));
       },
       true},
  };
}

}  // namespace

void survey_scale(const std::string& only) {
  fmt::print(
      "Scale: ms at the usual size, and how that grows at ten times the size\n\n"
      "| What grows                    |   Usual |     Load | Growth |    Frame | Growth |     "
      "Seek | Growth |\n"
      "|:------------------------------|--------:|---------:|-------:|---------:|-------:|---------"
      ":|-------:|\n");
  const Scratch scratch;
  for (const Growth& growth : growths(scratch)) {
    if (!is_wanted(growth.name, only)) continue;
    const Costs usual = costs_of(growth, growth.usual, scratch);
    const Costs large = costs_of(growth, 10 * growth.usual, scratch);
    fmt::print("| {:29} | {:7} | {} | {} | {} |\n", growth.name, growth.usual,
               pair_of(usual.load_ms, large.load_ms), pair_of(usual.frame_ms, large.frame_ms),
               pair_of(usual.seek_ms, large.seek_ms));
    std::fflush(stdout);
  }
}

void survey_calls(const std::string& only) {
  constexpr int kUsual = 300;
  fmt::print(
      "Calls: ms on all of {} instances, and how that grows with ten times as many\n\n"
      "| Call                          |   Stream | Growth |  Stepped | Growth |\n"
      "|:------------------------------|---------:|-------:|---------:|-------:|\n",
      kUsual);
  const auto kinds = kinds_of_effect();
  for (const Call& call : calls_on_many()) {
    if (!is_wanted(call.name, only)) continue;
    const auto ms = [&](std::size_t kind, int count) {
      std::optional<Populated> all;
      return best_ms([&] { call.run(*all); },
                     [&] { all.emplace(kinds[kind].second, count, call.apart); });
    };
    fmt::print("| {:29} | {} | {} |\n", call.name, pair_of(ms(0, kUsual), ms(0, 10 * kUsual)),
               pair_of(ms(1, kUsual), ms(1, 10 * kUsual)));
    std::fflush(stdout);
  }
}

void survey_textures(const std::string& only) {
  fmt::print(
      "Built-in textures: made once in a world\n\n"
      "| Texture     |     ms | ns a texel |\n"
      "|:------------|-------:|-----------:|\n");
  for (const std::string_view name : schema::builtin_textures()) {
    if (!is_wanted(name, only)) continue;
    std::optional<Populated> all;
    const Batch* batch = nullptr;
    const double ms =
        best_ms([&] { static_cast<void>(batch->texture()); },
                [&] {
                  all.emplace(stream() + fmt::format("texture = '{}'", name), 1, false);
                  batch = all->world.draw_list(apps::all_seeing_camera()).batches.data();
                });
    const Image& image = batch->texture();
    fmt::print("| {:11} | {:6.2f} | {:10.1f} |\n", name, ms,
               1e6 * ms / (image.width * image.height));
  }
}

}  // namespace virga::bench
