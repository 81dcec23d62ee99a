#include <hwy/targets.h>

#include <cstring>
#include <numbers>

#include "rivals.hpp"

namespace virga::test {
namespace {

using plain::Space;

/// Its four quarters differ, so that no turn or mirror of it looks the same.
Effect with_quarters(const std::string& toml) {
  Effect effect = must(parse_effect(toml, "fx.toml"));
  Image& image = effect.images["quarters"] = {64, 64};
  for (int i = 0; i < 64 * 64; ++i) {
    const int x = i % 64, y = i / 64;
    const bool rim = x % 32 < 3 || x % 32 > 28 || y % 32 < 3 || y % 32 > 28;
    for (const int value : {x < 32 ? 255 : 40, y < 32 ? 255 : 40, 8 * (x % 32), rim ? 0 : 220}) {
      image.rgba.push_back(static_cast<std::uint8_t>(value));
    }
  }
  return effect;
}

std::string swarm(const std::string& keys) {
  return layer(R"(bursts = [{ count = 21 }]
    life = 9
    spread = 180
    speed = { min = 1, max = 4 }
    rotation = { min = 0, max = 360 }
    color = { min = "#ff804080", max = "#80c0ffff" }
    texture = "quarters"
    size = [2.5, 1.5]
    )" + keys);
}

const Camera kAskew = Camera::look_at({4, 3, 9}, {}, 10, 1);

TEST(PlainQuads, EveryFacingIsDrawnAsGlDrawsIt) {
  Rivals rivals;
  for (const char* keys :
       {"", "origin = [0.1, 0.9]", "facing = 'velocity'", "facing = 'axis'\naxis = [1, 2, 0]",
        "facing = 'perpendicular'\naxis = [0, 1, 1]",
        "facing = 'perpendicular'\naxis = [0, 0, 1]\nup = [0, 0, 1]",
        "[[layer.affector]]\ntype = 'flipbook'\ncolumns = 2\nrows = 2\nfirst = 'id'",
        "sort = 'depth'"}) {
    Scene scene(with_quarters(swarm(keys)));
    scene.at(1);
    for (const Camera& camera : {Camera::flat({1, 0}, 10, 1), kAskew}) {
      EXPECT_THAT(rivals.gap(scene.world, camera), IsWithin(0.09)) << keys;
      // In pixels, a texture is not foreshortened within its quad.
      EXPECT_THAT(rivals.gap(scene.world, camera, {.space = Space::Pixels}), IsWithin(0.16))
          << keys;
    }
  }
}

TEST(PlainQuads, EveryBlendAndIntensityIsDrawnAsGlDrawsIt) {
  Rivals rivals;
  for (const std::string keys :
       {"blend = 'alpha'", "blend = 'add'", "blend = 'multiply'", "blend = ['src_alpha', 'one']",
        "blend = ['one_minus_dst_color', 'one_minus_src_color']", "intensity = 0.5",
        "blend = 'add'\nintensity = 3.5", "intensity = 3.5"}) {
    Scene scene(with_quarters(swarm(keys)));
    scene.at(1);
    EXPECT_THAT(rivals.gap(scene.world, kAskew), IsWithin(0.03)) << keys;
    if (keys == "intensity = 3.5") continue;
    EXPECT_THAT(rivals.gap(scene.world, kAskew, {.premultiplied = false}), IsWithin(0.05)) << keys;
  }
}

TEST(PlainQuads, TheHostsUnitsAndLightAreRespected) {
  Rivals rivals;
  const std::string sprites = R"(
    [[layer]]
    type = "sprite"
    texture = "quarters"
    color = "#ffffff60"
    [[layer]]
    type = "sprite"
    texture = "quarters"
    size = [3, 2]
    position = [2, 2]
    rotation = 30)";
  for (const bool linear : {false, true}) {
    Scene scene(with_quarters(sprites + swarm("")), {.units = 10, .y_down = true, .linear = linear},
                {.position = {40, 50, 0}, .tint = {1, 0.8f, 1, 1}});
    scene.at(1);
    for (const Space space : {Space::World, Space::Pixels}) {
      EXPECT_THAT(rivals.gap(scene.world, Camera::pixels(kSide, kSide), {.space = space}, linear),
                  IsWithin(0.07));
    }
  }
  Scene scene(with_quarters(sprites));
  EXPECT_THAT(rivals.gap(scene.world, kAskew), IsWithin(0.03));
}

TEST(PlainQuads, BlendedFramesFadeAsGlsDo) {
  Rivals rivals;
  for (const std::string blend : {"blend = 'add'\n", "blend = 'alpha'\n"}) {
    Scene scene(with_quarters(
        swarm(blend) +
        affector("flipbook",
                 "columns = 2\nrows = 2\nblend = true\nduration = { min = 0.9, max = 3 }")));
    scene.at(1);
    EXPECT_THAT(rivals.gap(scene.world, kAskew), IsWithin(0.15)) << blend;
  }
}

TEST(PlainFigures, RibbonsAreDrawnAsGlDrawsThem) {
  Rivals rivals;
  for (const char* keys :
       {"ribbon = {}", "ribbon = { repeat = 3 }", "ribbon = {}\nblend = 'add'\nintensity = 2.5",
        "ribbon = {}\nfacing = 'axis'\naxis = [0, 1, 0]\norigin = 0.2",
        "ribbon = {}\nfacing = 'perpendicular'\naxis = [0, 0, 1]"}) {
    Scene scene(with_quarters(
        layer(std::string("rate = 6\nlife = 2\nspeed = 0\nsize = 1.6\ntexture = 'quarters'\n") +
              keys) +
        affector("set", "position = 'vec3(4 * cos(3 * age), 3 * sin(3 * age), age)'")));
    scene.at(1.9);
    EXPECT_THAT(rivals.gap(scene.world, kAskew), IsWithin(0.12)) << keys;
  }
}

TEST(PlainFigures, ARibbonIsLitAsGlLightsIt) {
  Effect effect = must(parse_effect(
      layer("rate = 6\nlife = 2\nspeed = 0\nsize = 1.6\ntexture = 'white'\nribbon = {}\n"
            "light = { position = [1, 2, 2], range = 4, roundness = 0.6, ambient = '#000000', "
            "intensity = 3 }") +
      affector("set", "position = 'vec3(4 * cos(2 * age), 3 * sin(2 * age), 0)'")));
  effect.images["white"] = {1, 1, {255, 255, 255, 255}};
  Scene scene(effect);
  scene.at(1.9);
  EXPECT_THAT(Rivals().gap(scene.world, kAskew), IsWithin(0.2));
}

TEST(PlainFigures, MeshesAreDrawnAsGlDrawsThem) {
  Rivals rivals;
  for (const char* keys :
       {"mesh = { model = 'cube', spin = [40, 90, 10] }",
        "mesh = { model = 'shard', rotation = { min = 0, max = 360 } }\nintensity = 2"}) {
    Scene scene(layer(std::string("bursts = [{ count = 6 }]\nlife = 2\nspread = 180\nspeed = "
                                  "4\nsize = [3, 4]\ncolor = '#ffa060'\n") +
                      keys));
    scene.at(1);
    for (const Camera& camera : {Camera::flat({}, 10, 1), kAskew}) {
      EXPECT_THAT(rivals.gap(scene.world, camera), IsWithin(0.15)) << keys;
    }
  }
}

TEST(PlainQuads, LightFallsOnTheSideThatGlLights) {
  Rivals rivals;
  const auto lit_from = [](const std::string& place) {
    Scene scene(
        layer("bursts = [{ count = 3 }]\nspeed = 0\nsize = 10\nlife = 2\n"
              "rotation = { min = 0, max = 360 }\nlight = { ambient = '#202020', " +
              place + " }"));
    scene.at(1);
    return scene;
  };
  for (const std::string key : {"direction = ", "range = 20, position = "}) {
    Scene right = lit_from(key + "[8, 4, 5]"), left = lit_from(key + "[-8, -4, 5]");
    const Image plain = rivals.by_triangles(right.world, kAskew);
    const Gap same = gap_between(rivals.by_gl(right.world, kAskew), plain);
    EXPECT_LT(same.mean, 0.6 * gap_between(rivals.by_gl(left.world, kAskew), plain).mean) << key;
    EXPECT_THAT(same, IsWithin(0.5)) << key;
  }
}

TEST(PlainQuads, SpecksKeepTheirLight) {
  Scene scene(layer("bursts = [{ count = 1 }]\nspeed = 0\nsize = 0.5\nblend = 'add'"));
  scene.at(0.1);
  plain::Builder builder({.space = Space::Pixels});
  const auto frame = must(builder.build(scene.world, Camera::flat({}, 100, 1), {100, 100}));
  ASSERT_EQ(frame.vertices.size(), 4u);
  EXPECT_NEAR(frame.vertices[1].x - frame.vertices[0].x, 1, 1e-4);
  EXPECT_EQ(frame.vertices[0].rgba, 0x40404040u);
}

TEST(PlainQuads, WhatIsBehindTheEyeHasNoPixels) {
  Scene scene(layer("bursts = [{ count = 200 }]\nspread = 180\nspeed = 20\nsize = 6\nlife = 2"));
  scene.at(1);
  Rivals rivals;
  EXPECT_THAT(rivals.gap(scene.world, kAskew, {.space = Space::Pixels}), IsWithin(0.1));
}

/// The largest distance of a frame's corners, and of its colours' bytes, from what the sprites ask.
std::pair<double, int> gap_from_sprites(plain::Builder& builder, World& world) {
  const Camera camera = Camera::flat({}, 100, 1);
  const auto frame = must(builder.build(world, camera, {1 << 14, 1 << 14}));
  std::pair<double, int> most{0, 0};
  std::size_t next = 0;
  for (const Batch& batch : world.draw_list(camera).batches) {
    const Sprites& sprites = world.evaluate(batch);
    if (next + 4 * sprites.count > frame.vertices.size()) return {INFINITY, 0};
    const plain::Vertex* vertex = &frame.vertices[std::exchange(next, next + 4 * sprites.count)];
    for (std::size_t i = 0; i < sprites.count; ++i) {
      const double angle = sprites.get(Sprites::Rotation, i) * std::numbers::pi / 180;
      const auto rgba = sprites.get<std::uint32_t>(Sprites::Rgba, i);
      for (int corner = 0; corner < 4; ++corner, ++vertex) {
        const double x = ((corner & 1) - 0.5) * sprites.get(Sprites::Width, i);
        const double y = ((corner >> 1) - 0.5) * sprites.get(Sprites::Height, i);
        const Vec3 wanted =
            vec(sprites.get(Sprites::X, i) + x * std::cos(angle) - y * std::sin(angle),
                sprites.get(Sprites::Y, i) + x * std::sin(angle) + y * std::cos(angle),
                sprites.get(Sprites::Z, i));
        most.first = std::max(most.first, distance({vertex->x, vertex->y, vertex->z}, wanted));
      }
      for (const int shift : {0, 8, 16, 24}) {
        const double weight = shift == 24 ? 1 : (rgba >> 24) / 255.0;
        const long apart =
            std::lround((rgba >> shift & 255) * weight) - (vertex[-1].rgba >> shift & 255);
        most.second = std::max(most.second, static_cast<int>(std::abs(apart)));
      }
    }
  }
  return next == frame.vertices.size() ? most : std::pair<double, int>{INFINITY, 0};
}

TEST(PlainQuads, ABuilderThatRemembersBirthsFollowsEveryChange) {
  const auto fountain = [](const std::string& size) {
    return "[params]\nflow = 900\n" + layer(R"(rate = 'flow'
      life = { min = 0.5, max = 1 }
      shape = { type = 'sphere', radius = 1 }
      spread = 60
      speed = { min = 2, max = '4 + flow / 900' }
      rotation = { min = -720, max = 720 }
      color = { min = '#10305070', max = '#f0e0d0ff' }
      size = )" + size);
  };
  Scene scene(fountain("{ min = 0.5, max = 1 }"));
  World& world = scene.world;
  plain::Builder builder;
  for (int frame = 0; frame < 44; ++frame) {
    if (frame == 8) must(world.set(scene.id, "flow", 2000));
    if (frame == 13) must(world.seek(scene.id, 15.7));
    if (frame == 18) must(world.seek(scene.id, 15.6));
    if (frame == 22) must(world.seek(world.play(scene.effect, {.seed = 1}), 3));
    if (frame == 26) must(world.burst(scene.id, 700));
    if (frame >= 28 && frame < 33) must(world.move(scene.id, {vec(frame - 28, 0)}));
    if (frame == 34) must(world.reload(scene.effect, must(parse_effect(fountain("[1, 0.5]")))));
    if (frame == 38) must(world.stop(scene.id));
    must(world.advance(0.21));
    const auto [places, bytes] = gap_from_sprites(builder, world);
    ASSERT_LT(places, 3e-5) << frame;
    ASSERT_EQ(bytes, 0) << frame;
  }
}

TEST(PlainQuads, EveryInstructionSetWritesTheSameBytes) {
  Scene scene(with_quarters(swarm("facing = 'velocity'\nintensity = 2") +
                            layer("bursts = [{ count = 70001 }]\nspread = 180")));
  scene.at(0.5);
  std::vector<plain::Vertex> first;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    plain::Builder builder;
    const auto frame = must(builder.build(scene.world, kAskew, {kSide, kSide}));
    if (first.empty()) first.assign(frame.vertices.begin(), frame.vertices.end());
    ASSERT_EQ(frame.vertices.size(), first.size());
    EXPECT_EQ(std::memcmp(static_cast<const void*>(first.data()), frame.vertices.data(),
                          frame.vertices.size_bytes()),
              0)
        << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_GT(first.size(), 4u * 70022);
}

}  // namespace
}  // namespace virga::test
