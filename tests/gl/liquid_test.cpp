// Liquid, drawn as a disc for each particle.
#include "gl/screen.hpp"
#include "support/tank.hpp"

namespace virga::test {
namespace {

TEST(LiquidDiscs, OneIsRoundSmoothAndAsLargeAsStatedOnBothApis) {
  for (const apps::Api api : {apps::Api::Es3, apps::Api::Gl33}) {
    Screen screen(api);
    Scene scene(
        liquid_layer("spacing = 10") + part("fill", box(0, 0, 10, 10) + "color = '#ff8000'"), {},
        {.tint = {1, 0.5f, 1, 1}});
    const Image image = screen.draw(scene.world);
    EXPECT_EQ(pixel(image, 32, 32), (Pixel{255, 64, 0, 255}));
    double area = 0;
    int soft = 0;
    for (int y = 0; y < 64; ++y) {
      for (int x = 0; x < 64; ++x) {
        const int red = pixel(image, x, y)[0];
        area += red / 255.0;
        soft += red > 0 && red < 255 ? 1 : 0;
        if (std::hypot(x - 31.5, y - 31.5) > 8.6) {
          EXPECT_EQ(red, 0);
        }
      }
    }
    EXPECT_NEAR(area, M_PI * 8 * 8, 1.5);
    EXPECT_GT(soft, 30);
  }
}

TEST(LiquidDiscs, APoolLooksFullAndKeepsItsWayUpInPixels) {
  Screen screen;
  Scene scene(kTank + liquid_layer() + kHalfFull + "color = '#ffffff'",
              {.units = 64, .y_down = true}, {.position = {0, 64, 0}});
  scene.play(1);
  const Image image = screen.draw(scene.world, Camera::pixels(64, 64));
  for (int x = 2; x < 62; ++x) {
    for (int y = 0; y < 27; ++y) ASSERT_EQ(pixel(image, x, y)[0], 0);
    for (int y = 37; y < 62; ++y) ASSERT_GT(pixel(image, x, y)[0], 160) << x << " " << y;
  }
}

TEST(LiquidDiscs, AreUploadedOnlyWhenTheyHaveChanged) {
  Screen screen;
  Scene scene(kTank + liquid_layer() + kHalfFull);
  const auto frame = [&] {
    must(scene.world.advance(0.007));
    return picture(screen.canvas, screen.gpu, scene.world, Camera::flat({0.5f, 0.5f}, 1, 1));
  };
  must(screen.gpu.prepare(scene.world));
  const std::size_t programs = screen.gpu.stats().programs;
  frame();
  EXPECT_EQ(screen.gpu.stats().uploaded_bytes, 200u * 12);
  EXPECT_EQ(screen.gpu.stats().draw_calls, 1u);
  EXPECT_EQ(screen.gpu.stats().programs, programs);

  scene.play(5);
  liquid::Liquid& water = *must(scene.world.liquid(scene.id));
  ASSERT_EQ(water.statistics().awake, 0u);
  const Image asleep = frame();
  for (int i = 0; i < 5; ++i) {
    EXPECT_EQ(frame(), asleep);
    EXPECT_EQ(screen.gpu.stats().uploaded_bytes, 0u);
  }
  must(water.set_color({}, {1, 0, 0, 1}));
  EXPECT_EQ(pixel(frame(), 32, 50)[2], 0);
}

}  // namespace
}  // namespace virga::test
