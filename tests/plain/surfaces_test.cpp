#include <hwy/targets.h>

#include "rivals.hpp"
#include "subjects.hpp"
#include "virga/liquid/tracer.hpp"

namespace virga::test {
namespace {

double area_of(Vec2 a, Vec2 b, Vec2 c) {
  return std::abs(double{b.x - a.x} * (c.y - a.y) - double{b.y - a.y} * (c.x - a.x)) / 2;
}

TEST(PlainLiquid, EachLookIsNearToGls) {
  Rivals rivals;
  for (const auto& [below, above] :
       {std::pair{"water", "slime"}, {"oil", "paint"}, {"sand", "lava"}}) {
    Scene scene(pool("", below, above));
    scene.play(0.1);
    EXPECT_THAT(rivals.gap(scene.world, kPoolView), IsWithin(0.25)) << below << above;
  }
}

TEST(PlainLiquid, TheOtherStylesAreDrawnAsGlDrawsThem) {
  Rivals rivals;
  for (const char* style : {"style = 'classic', buffer_scale = 1, border = 0.7",
                            "style = 'classic', texture = 'soft'", "style = 'particles'"}) {
    Scene scene(pool(style), {.units = 80, .y_down = true},
                {.position = {8, 90, 0}, .tint = {1, 0.7f, 1, 1}});
    scene.play(0.1);
    EXPECT_THAT(rivals.gap(scene.world, Camera::pixels(kSide, kSide),
                           {.space = plain::Space::Pixels, .short_indices = true}),
                IsWithin(0.1))
        << style;
  }
}

TEST(PlainLiquid, TheMeshIsTheOutline) {
  Scene scene(pool("gloss = 0"));
  scene.play(0.1);
  liquid::Tracer tracer;
  const std::span<const Vec2> outline = tracer.trace(*must(scene.world.liquid(scene.id))).triangles;
  double expected = 0, area = 0;
  for (std::size_t i = 0; i < outline.size(); i += 3)
    expected += area_of(outline[i], outline[i + 1], outline[i + 2]);
  plain::Builder builder;
  const plain::Draw draw = must(builder.build(scene.world, kPoolView, {2000, 2000})).draws[0];
  const auto at = [&](std::size_t i) {
    return Vec2{draw.vertices[draw.indices[i]].x, draw.vertices[draw.indices[i]].y};
  };
  for (std::size_t i = 0; i < draw.indices.size(); i += 3)
    area += area_of(at(i), at(i + 1), at(i + 2));
  // It reaches an eighth of a spacing into the walls.
  EXPECT_NEAR(area, expected + 1.8 * 0.025 / 8, 0.01 * expected);
  EXPECT_TRUE(must(plain::Builder({.surfaces = false}).build(scene.world, kPoolView, {9, 9}))
                  .draws.empty());
}

TEST(PlainClouds, ASkyIsGlsPixelForPixel) {
  Rivals rivals;
  Scene scene(sky(kBlueSky + std::string("amount = 0.5\nsun_elevation = 10\nsun_azimuth = 5")));
  const Image expected = rivals.by_gl(scene.world, kPoolView);
  const Gap gap = gap_between(expected, rivals.by_triangles(scene.world, kPoolView));
  EXPECT_THAT(gap, IsWithin(0.01));
  EXPECT_LT(gap.wrong, 0.002);
}

TEST(PlainClouds, ShadowsAndTheClassicStyleAreGls) {
  Rivals rivals;
  for (const char* keys : {"view = 'shadows'\nsize = 0.3",
                           "style = 'classic'\ntextures = ['soft', 'soft', 'smoke']\namount = "
                           "0.9\ncolor = '#ffc080'"}) {
    Scene scene(sky(keys), {.linear = true}, {.tint = {1, 1, 0.5f, 0.8f}});
    scene.at(0.5);
    for (const bool premultiplied : {true, false}) {
      EXPECT_THAT(rivals.gap(scene.world, kPoolView, {.premultiplied = premultiplied}, true),
                  IsWithin(0.04))
          << keys;
    }
  }
}

Image image_of(plain::Builder& builder, World& world, const Camera& camera, int side = 16) {
  const plain::Texture& texture = *must(builder.build(world, camera, {side, 64})).draws[0].texture;
  return {texture.width,
          texture.height,
          {texture.rgba, texture.rgba + std::ptrdiff_t{4} * texture.width * texture.height}};
}

TEST(PlainClouds, ThreadsAndInstructionSetsChangeNothing) {
  const auto threads = make_thread_pool(3);
  Scene alone(sky(kBlueSky)), shared(sky(kBlueSky), {.tasks = threads.get()});
  plain::Builder first;
  const Image expected = image_of(first, alone.world, kPoolView);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    plain::Builder builder;
    EXPECT_TRUE(image_of(builder, shared.world, kPoolView) == expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(PlainClouds, AfterAJumpTheyAreCoarseAtOnceAndThenExact) {
  Scene scene(sky(kBlueSky));
  plain::Builder builder, fresh;
  const Image before = image_of(builder, scene.world, kPoolView);
  scene.at(200);
  const Image exact = image_of(fresh, scene.world, kPoolView);
  const Image coarse = image_of(builder, scene.world, kPoolView);
  EXPECT_GT(gap_between(coarse, exact).mean, 0);
  EXPECT_LT(gap_between(coarse, exact).mean, 0.7 * gap_between(before, exact).mean);
  const auto revision = [&] {
    return must(builder.build(scene.world, kPoolView, {16, 64})).draws[0].texture->revision;
  };
  for (int frame = 0; frame < 40; ++frame) revision();
  EXPECT_TRUE(image_of(builder, scene.world, kPoolView) == exact);
  const std::uint64_t at_rest = revision();
  EXPECT_EQ(revision(), at_rest);
  EXPECT_EQ(must(builder.build(scene.world, kPoolView, {32, 16})).retired.size(), 1u);
}

}  // namespace
}  // namespace virga::test
