// One frame of a game through C++, through C and through Lua.
#include <fmt/format.h>

#include <cmath>
#include <lua.hpp>
#include <memory>

#include "subjects.hpp"
#include "tables.hpp"
#include "timing.hpp"
#include "virga/plain.hpp"
#include "virga/virga.h"

namespace virga::bench {
namespace {

// In each frame, every campfire is moved, and then the world is advanced and made into triangles.
using GameFrame = std::function<void()>;

float sway(int frame, int fire) { return std::sin(static_cast<float>(frame) / 60 + fire); }

GameFrame through_cpp(int fires) {
  const auto world = std::make_shared<World>();
  const EffectId effect = must(world->load(gallery_path("campfire")));
  std::vector<InstanceId> all(fires);
  for (InstanceId& id : all) id = world->play(effect);
  return [=, builder = std::make_shared<plain::Builder>(), frame = 0]() mutable {
    for (int i = 0; i < fires; ++i) must(world->move(all[i], {{sway(frame, i), 0, 0}}));
    ++frame;
    must(world->advance(kStep));
    must(builder->build(*world, Camera::flat({0, 0}, 20, 1), {1024, 1024}));
  };
}

GameFrame through_c(int fires) {
  const std::shared_ptr<virga_world> world(virga_world_create(nullptr),
                                           [](virga_world* it) { virga_world_destroy(&it); });
  const auto check = [world](virga_status status) {
    if (status != VIRGA_OK) throw std::runtime_error(virga_last_error(world.get())->text);
  };
  virga_effect effect{};
  virga_builder builder{};
  check(virga_load(world.get(), gallery_path("campfire").c_str(), &effect));
  check(virga_builder_create(world.get(), nullptr, &builder));
  std::vector<virga_instance> all(fires);
  for (virga_instance& id : all) check(virga_play(world.get(), effect, nullptr, &id));
  return [=, frame = 0]() mutable {
    for (int i = 0; i < fires; ++i) {
      const virga_transform to = virga_at({sway(frame, i), 0, 0});
      check(virga_move(world.get(), all[i], &to));
    }
    ++frame;
    check(virga_advance(world.get(), kStep));
    const virga_camera camera = virga_camera_flat({0, 0}, 20, 1);
    const virga_view view{1024, 1024, {}, nullptr, 0};
    virga_frame built{};
    check(virga_build(world.get(), builder, &camera, &view, &built));
  };
}

GameFrame through_lua(int fires) {
  const std::shared_ptr<lua_State> lua(luaL_newstate(), lua_close);
  const auto check = [lua](int status) {
    if (status != 0) throw std::runtime_error(lua_tostring(lua.get(), -1));
  };
  luaL_openlibs(lua.get());
  check(luaL_loadstring(lua.get(), R"(
    local folder, path, fires = ...
    package.path, package.cpath = folder .. "/?.lua", folder .. "/?.so"
    local virga = require("virga")
    local world = virga.world()
    local effect, builder, all, frame = world:load(path), world:builder_create(), {}, 0
    for i = 1, fires do all[i] = effect:play() end
    local camera = virga.C.virga_camera_flat({ 0, 0 }, 20, 1)
    return function()
      for i = 1, fires do all[i]:move(math.sin(frame / 60 + i - 1), 0) end
      frame = frame + 1
      world:advance(1 / 60)
      builder:build(camera, { width = 1024, height = 1024 })
    end)"));
  lua_pushstring(lua.get(), VIRGA_LUA);
  lua_pushstring(lua.get(), gallery_path("campfire").c_str());
  lua_pushinteger(lua.get(), fires);
  check(lua_pcall(lua.get(), 3, 1, 0));
  return [=] {
    lua_pushvalue(lua.get(), -1);
    check(lua_pcall(lua.get(), 0, 0, 0));
  };
}

}  // namespace

void measure_interfaces() {
  fmt::print(
      "Interfaces: moving campfires, advanced and made into triangles\n\n"
      "| Campfires | C++, µs a frame |      C |    Lua |\n"
      "|----------:|----------------:|-------:|-------:|\n");
  for (const int fires : {1, 20, 500}) {
    const std::array games{through_cpp(fires), through_c(fires), through_lua(fires)};
    std::array best{HUGE_VAL, HUGE_VAL, HUGE_VAL};
    for (int round = 0; round < 8; ++round) {
      for (std::size_t i = 0; i < games.size(); ++i) {
        const double ns = median_ns(games[i]);
        // The first three fill the fires.
        if (round >= 3) best[i] = std::min(best[i], ns);
      }
    }
    fmt::print("| {:9} | {:15.1f} | {:+5.1f}% | {:+5.1f}% |\n", fires, best[0] / 1000,
               100 * (best[1] / best[0] - 1), 100 * (best[2] / best[0] - 1));
  }
}

}  // namespace virga::bench
