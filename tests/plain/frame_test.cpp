#include "rivals.hpp"

namespace virga::test {
namespace {

const Camera kWide = Camera::flat({}, 20, 1);

TEST(PlainFrame, ShortIndicesSplitALargeLayer) {
  Scene scene(layer("bursts = [{ count = 20000 }]"));
  scene.at(0.1);
  plain::Builder builder({.short_indices = true});
  const auto frame = must(builder.build(scene.world, kWide, {kSide, kSide}));
  ASSERT_EQ(frame.draws.size(), 2u);
  std::size_t vertices = 0;
  for (const plain::Draw& draw : frame.draws) {
    EXPECT_EQ(draw.first_vertex, vertices);
    EXPECT_TRUE(draw.indices.empty());
    EXPECT_EQ(draw.short_indices.size(), draw.vertices.size() / 4 * 6);
    EXPECT_EQ(std::ranges::max(draw.short_indices) + 1u, draw.vertices.size());
    EXPECT_LT(draw.vertices.size(), 65535u);
    vertices += draw.vertices.size();
  }
  EXPECT_EQ(vertices, 80000u);
}

TEST(PlainFrame, VerticesGoToTheHostsMemoryIfTheyFit) {
  Scene scene(layer("bursts = [{ count = 37 }]\nintensity = 2\nsize = 1") +
              layer("bursts = [{ count = 5 }]\nsize = 1"));
  scene.at(0.1);
  plain::Builder builder;
  constexpr std::size_t kNeeded = std::size_t{4} * (2 * 37 + 5);
  for (const std::size_t size : {std::size_t{8}, kNeeded - 30, kNeeded - 1, kNeeded}) {
    std::vector<plain::Vertex> memory(size + 1, {.rgba = 7});
    const auto frame = must(builder.build(
        scene.world, kWide,
        {.width = kSide, .height = kSide, .vertices = std::span(memory).first(size)}));
    EXPECT_EQ(frame.vertices.size(), kNeeded);
    EXPECT_EQ(frame.vertices.data() == memory.data(), size == kNeeded);
    EXPECT_EQ(frame.vertices.back().rgba, 0xffffffffu);
    EXPECT_EQ(memory.back().rgba, 7u);
  }
}

TEST(PlainFrame, ATextureComesOnceAndRetiresWithItsEffect) {
  Effect effect = must(parse_effect(layer("bursts = [{ count = 1 }]\ntexture = 'own'")));
  effect.images["own"] = {1, 1, {200, 100, 0, 128}};
  Scene scene(effect);
  scene.at(0.1);
  plain::Builder builder;
  const plain::Texture texture =
      *must(builder.build(scene.world, kWide, {kSide, kSide})).draws[0].texture;
  EXPECT_THAT(std::vector(texture.rgba, texture.rgba + 4), testing::ElementsAre(100, 50, 0, 128));
  const auto again = must(builder.build(scene.world, kWide, {kSide, kSide}));
  EXPECT_EQ(again.draws[0].texture->id, texture.id);
  EXPECT_EQ(again.draws[0].texture->revision, texture.revision);
  EXPECT_TRUE(again.retired.empty());
  must(scene.world.unload(scene.effect));
  const auto after = must(builder.build(scene.world, kWide, {kSide, kSide}));
  EXPECT_EQ(std::vector(after.retired.begin(), after.retired.end()), std::vector{texture.id});
  EXPECT_TRUE(must(builder.build(scene.world, kWide, {kSide, kSide})).retired.empty());
}

TEST(PlainFrame, ALentTextureIsTakenAsItIs) {
  const auto lend = [](const std::string& /*path*/) { return HostTexture{77, 100, 50, false}; };
  Scene scene(layer("bursts = [{ count = 1 }]\nsize = 1\ncolor = '#ff000080'\n"
                    "texture = { image = 'atlas.png', region = [20, 10, 40, 20] }"),
              {.textures = lend});
  scene.at(0.1);
  plain::Builder builder;
  const plain::Draw draw = must(builder.build(scene.world, kWide, {kSide, kSide})).draws[0];
  EXPECT_EQ(draw.texture->handle, 77u);
  EXPECT_EQ(draw.texture->rgba, nullptr);
  EXPECT_EQ(draw.blend.source, BlendFactor::SrcAlpha);
  EXPECT_EQ(draw.vertices[0].rgba, 0x800000ffu);
  EXPECT_NEAR(draw.vertices[2].u, 20.5 / 100, 1e-6);
  EXPECT_NEAR(draw.vertices[2].v, 10.5 / 50, 1e-6);
  EXPECT_NEAR(draw.vertices[1].u, 59.5 / 100, 1e-6);
  EXPECT_NEAR(draw.vertices[1].v, 29.5 / 50, 1e-6);
}

TEST(PlainFrame, WhatIsNothingWithoutAShaderDrawsNothing) {
  Scene scene(layer("bursts = [{ count = 3 }]\ndistortion = 0.1") + R"(
    [[layer]]
    type = "sprite"
    material = "red"
    [material.red]
    fragment_source = "void main() { out_color = vec4(1.0, 0.0, 0.0, 0.1); }")");
  scene.at(0.1);
  EXPECT_EQ(scene.world.draw_list(kWide).batches.size(), 2u);
  plain::Builder builder;
  EXPECT_TRUE(must(builder.build(scene.world, kWide, {kSide, kSide})).draws.empty());
}

TEST(PlainFrame, ANumberOutOfRangeIsNamed) {
  World world;
  EXPECT_EQ(plain::Builder().build(world, kWide, {}).error().message,
            "a view's 'width' must be from 1 to 65536, not 0");
  EXPECT_EQ(plain::Builder({.brightest = 0}).build(world, kWide, {1, 1}).error().message,
            "'brightest' must be from 1 to 64, not 0");
}

}  // namespace
}  // namespace virga::test
