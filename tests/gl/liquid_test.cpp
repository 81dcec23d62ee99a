// Liquid, in each of its styles.
#include "gl/screen.hpp"
#include "support/tank.hpp"

namespace virga::test {
namespace {

using testing::HasSubstr;

std::string styled(const std::string& surface, const std::string& keys = "spacing = 0.05") {
  return liquid_layer(keys + "\nsurface = { " + surface + " }");
}

/// Shows `kTank` with 40 pixels to a metre, and its corner at pixel 12, 52.
const Camera kTankCamera = Camera::flat({0.5f, 0.5f}, 1.6f, 1);

Image tank_picture(Screen& screen, World& world, Color background = kBlack) {
  return picture(screen.canvas, screen.gpu, world, kTankCamera, background);
}

double red_area(const Image& image) {
  double area = 0;
  for (std::size_t i = 0; i < image.rgba.size(); i += 4) area += image.rgba[i] / 255.0;
  return area;
}

TEST(LiquidDiscs, OneIsRoundSmoothAndAsLargeAsStatedOnBothApis) {
  for (const apps::Api api : {apps::Api::Es3, apps::Api::Gl33}) {
    Screen screen(api);
    Scene scene(styled("style = 'particles'", "spacing = 10") +
                    part("fill", box(0, 0, 10, 10) + "color = '#ff8000'"),
                {}, {.tint = {1, 0.5f, 1, 1}});
    const Image image = screen.draw(scene.world);
    EXPECT_EQ(pixel(image, 32, 32), (Pixel{255, 64, 0, 255}));
    int soft = 0;
    for (int y = 0; y < 64; ++y) {
      for (int x = 0; x < 64; ++x) {
        const int red = pixel(image, x, y)[0];
        soft += red > 0 && red < 255 ? 1 : 0;
        if (std::hypot(x - 31.5, y - 31.5) > 8.6) {
          EXPECT_EQ(red, 0);
        }
      }
    }
    EXPECT_NEAR(red_area(image), M_PI * 8 * 8, 1.5);
    EXPECT_GT(soft, 30);
  }
}

TEST(LiquidDiscs, TakeTheirSizesFromTheKeyAndTheHostAndFadeWhenTiny) {
  Screen screen;
  Scene scene("params = { size = 1 }\n" +
              styled("style = 'particles', size = 'size'", "spacing = 20") +
              part("fill", box(0, 0, 40, 20) + "color = '#ffffff'"));
  const float sizes[] = {0.5f, 9, 0.9f};
  must(scene.world.set_attribute(scene.id, "a_size", {sizes, 2, 2 * sizeof(float)}));
  EXPECT_NEAR(red_area(screen.draw(scene.world)), M_PI * (5 * 5 + 9 * 9), 5);
  const Batch& batch = scene.world.draw_list(Camera::flat({}, 64, 1)).batches[0];
  EXPECT_FLOAT_EQ(scene.world.evaluate(batch).get(Sprites::Width, 1), 18);
  must(scene.world.set(scene.id, "size", 0.07f));
  for (const float shift : {0.0f, 0.3f, 0.5f}) {
    EXPECT_NEAR(red_area(screen.draw(scene.world, Camera::flat({shift, shift}, 64, 1))),
                M_PI * (5 * 5 + 9 * 9) * 0.07 * 0.07, 0.25);
  }
}

/// The part of a Gaussian at a place that falls on a disc, by brute force.
double under_blur(double x, double y, double radius, double blur) {
  if (std::hypot(x, y) > radius + 2.5 * blur) return 0;
  const double step = radius / 12;
  double sum = 0;
  for (double v = step / 2 - radius; v < radius; v += step) {
    for (double u = step / 2 - radius; u < radius; u += step) {
      if (u * u + v * v > radius * radius) continue;
      sum += std::exp(-((u - x) * (u - x) + (v - y) * (v - y)) / (2 * blur * blur));
    }
  }
  return sum * step * step / (2 * M_PI * blur * blur);
}

TEST(ClassicLiquid, FollowsItsFormula) {
  struct Case {
    std::string keys;
    double radius, blur, threshold, border, doubt;
    Pixel edge, fill;
  };
  const Case cases[] = {
      {"", 6.4, 4.8, 0.15, 0.3, 0.03, {51, 51, 230, 255}, {255, 255, 255, 255}},
      {", buffer_scale = 1, size = 2, blur = '0.5 + time', threshold = 0.1, border = 0.6,"
       " border_color = '#ff0000', fill_color = [0, 1, 0]",
       8,
       4,
       0.1,
       0.6,
       0.01,
       {255, 0, 0, 255},
       {0, 255, 0, 255}}};
  Screen screen;
  for (const Case& it : cases) {
    Scene scene(styled("style = 'classic'" + it.keys, "spacing = 8") +
                part("fill", box(-9, -7, 16, 16)) + part("fill", box(17, 18, 8, 8)));
    const Particles all = scene.read();
    const Image image = screen.draw(scene.world);
    std::array<int, 3> counts{};
    for (int y = 0; y < 64; ++y) {
      for (int x = 0; x < 64; ++x) {
        double clear = 1;
        for (const Particle& p : all) {
          clear *=
              1 - under_blur(x - 31.5 - p.position.x, 31.5 - y - p.position.y, it.radius, it.blur);
        }
        const double field = 1 - clear;
        if (std::min(std::abs(field - it.threshold), std::abs(field - it.border)) < it.doubt)
          continue;
        const std::size_t zone = field < it.threshold ? 0 : field < it.border ? 1 : 2;
        const Pixel wanted = std::array{Pixel{0, 0, 0, 255}, it.edge, it.fill}[zone];
        for (int i = 0; i < 4; ++i)
          ASSERT_NEAR(pixel(image, x, y)[i], wanted[i], 1) << x << " " << y;
        ++counts[zone];
      }
    }
    EXPECT_THAT(counts, testing::Each(testing::Gt(150)));
  }
}

TEST(ClassicLiquid, TakesATextureOrAMaterialForItsCircle) {
  Screen screen;
  const std::string one = part("fill", box(0, 0, 8, 8));
  Scene textured(styled("style = 'classic', texture = 'disc'", "spacing = 8") + one);
  // The built-in disc is also the texture of a liquid's sprites.
  const Image& disc = textured.world.draw_list(kTankCamera).batches[0].texture();
  double share = 0;
  for (std::size_t i = 3; i < disc.rgba.size(); i += 4) share += disc.rgba[i] / 255.0;
  EXPECT_NEAR(red_area(screen.draw(textured.world)), 32 * 32 * share / disc.width / disc.height,
              40);
  // The quad is 4 spacings wide, and the field rises from 0 to 1 across it.
  Scene ramp(
      "[material.ramp]\nfragment_source = 'void main() { out_color = vec4(v_uv.x); }'\n" +
      styled("style = 'classic', size = 4, blur = 0, splat_material = 'ramp'", "spacing = 8") +
      one);
  const Image image = screen.draw(ramp.world);
  for (int x = 16; x < 48; ++x) {
    const double field = (x - 15.5) / 32;
    EXPECT_EQ(pixel(image, x, 32)[0], field < 0.15 ? 0 : field < 0.3 ? 51 : 255) << x;
  }
}

TEST(LitLiquid, APoolIsLevelMeetsItsWallsAndDarkensWithDepth) {
  Screen screen(apps::Api::Gl33);
  Scene scene(kTank + liquid_layer("spacing = 0.0625") + kHalfFull);
  scene.play(4);
  const Image image = tank_picture(screen, scene.world, {0, 0, 0, 0});
  for (int x = 0; x < 64; ++x) {
    for (int y = 0; y < 64; ++y) {
      const int alpha = pixel(image, x, y)[3];
      if (x < 11 || x > 52 || y < 30 || y > 52) {
        ASSERT_EQ(alpha, 0) << x << " " << y;
      } else if (x >= 12 && x < 52 && y >= 33 && y < 52) {
        ASSERT_GT(alpha, 100) << x << " " << y;
      }
    }
  }
  const Pixel shallow = pixel(image, 32, 36), deep = pixel(image, 32, 50);
  EXPECT_LT(deep[1], shallow[1] - 15);
  EXPECT_LT(deep[3], 240);
  EXPECT_GT(deep[2], deep[0] + 80);
}

TEST(LitLiquid, ALightFromTheFrontLeavesFlatLiquidAsItIs) {
  Screen screen;
  const auto lit_from = [&](const std::string& light) {
    Scene scene(kTank + styled("light = " + light, "spacing = 0.03125") + kHalfFull);
    return tank_picture(screen, scene.world);
  };
  const Image front = lit_from("[0, 0, 1]"), side = lit_from("[1, 0, 0.2]");
  for (int y = 39; y < 52; ++y) {
    for (int x = 12; x < 52; ++x) ASSERT_NEAR(pixel(front, x, y)[0], pixel(side, x, y)[0], 3);
  }
}

TEST(LitLiquid, IsTheSameInPixelsFarAwayAndAfterOtherFrames) {
  Screen screen;
  const std::string toml = kTank + styled("caustics = 0", "spacing = 0.0625") + kHalfFull +
                           part("fill", box(0.5, 0.875, 0.375, 0.375) + "substance = 'paint'");
  Scene near(toml);
  const Image expected = tank_picture(screen, near.world);
  Scene far(toml, {}, {.position = {4096, -8192, 0}});
  EXPECT_LE(largest_difference(expected, picture(screen.canvas, screen.gpu, far.world,
                                                 Camera::flat({4096.5f, -8191.5f}, 1.6f, 1))),
            12);
  Scene pixels(toml, {.units = 40, .y_down = true}, {.position = {12, 52, 0}});
  const Image flipped = picture(screen.canvas, screen.gpu, pixels.world, Camera::pixels(64, 64));
  // The grid lies a little differently there, which shows in a few highlights.
  int unlike = 0;
  for (std::size_t i = 0; i < flipped.rgba.size(); ++i)
    unlike += std::abs(flipped.rgba[i] - expected.rgba[i]) > 16 ? 1 : 0;
  EXPECT_LT(unlike, 120);

  for (int frame = 0; frame < 20; ++frame) {
    must(near.world.advance(0.025));
    picture(screen.canvas, screen.gpu, near.world,
            Camera::flat({0.1f * frame, 0}, 1 + frame % 3, 1));
  }
  Scene alone(toml);
  alone.at(0.5);
  EXPECT_EQ(tank_picture(screen, near.world), tank_picture(screen, alone.world));
}

TEST(LitLiquid, BendsWhatLiesBehindOnlyWhereItIs) {
  Screen screen;
  Scene scene(
      "params = { bend = 0 }\n[material.bars]\n"
      "fragment_source = 'void main() { out_color = vec4(vec3(step(0.5, fract(8.0 * v_uv.x))), "
      "1.0); }'\n"
      "[[layer]]\ntype = 'sprite'\nmaterial = 'bars'\n" +
      styled("refraction = 'bend'", "spacing = 0.0625") +
      part("fill", "shape = { type = 'circle', center = [0.5, 0.5], radius = 0.4 }"));
  const Image straight = tank_picture(screen, scene.world);
  EXPECT_GT(pixel(straight, 30, 32)[2], pixel(straight, 34, 32)[2] + 40);
  must(scene.world.set(scene.id, "bend", 1.0f));
  const Image bent = tank_picture(screen, scene.world);
  int changed = 0;
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      if (std::abs(pixel(bent, x, y)[2] - pixel(straight, x, y)[2]) < 20) continue;
      ++changed;
      ASSERT_LT(std::hypot(x - 31.5, y - 31.5), 18);
    }
  }
  EXPECT_GT(changed, 100);
}

TEST(LitLiquid, IsTheDefaultForAHostsLiquidAndEncodesForLinearTargets) {
  Screen screen;
  std::array<Pixel, 2> middles{};
  for (const bool linear : {false, true}) {
    World world({.linear = linear});
    liquid::Liquid& water = *must(world.add_liquid("sea", {.spacing = 0.05f}));
    must<liquid::Made>(water.fill(liquid::Circle{{0.5f, 0.5f}, 0.5f}));
    middles[linear ? 1 : 0] = pixel(tank_picture(screen, world), 32, 32);
  }
  EXPECT_GT(middles[0][2], 80);
  EXPECT_LT(middles[0][2], 240);  // A disc would be the water's own full blue.
  for (int i = 0; i < 3; ++i) {
    EXPECT_NEAR(middles[1][i], 255 * std::pow((middles[0][i] / 255.0 + 0.055) / 1.055, 2.4), 2);
  }
}

TEST(LitLiquid, KeepsItsAreaAtAnyZoom) {
  Screen screen;
  Scene scene(styled("clarity = 0", "spacing = 0.02") +
              part("fill", "shape = { type = 'circle', radius = 1 }"));
  const auto area = [&](Vec2 center, float height) {
    const Image image = picture(screen.canvas, screen.gpu, scene.world,
                                Camera::flat(center, height, 1), {0, 0, 0, 0});
    double sum = 0;
    for (std::size_t i = 3; i < image.rgba.size(); i += 4) sum += image.rgba[i] / 255.0;
    return sum;
  };
  for (const float height : {2.2f, 4.0f, 9.0f, 30.0f, 100.0f}) {
    const double pixels = M_PI * (64 / height) * (64 / height);
    EXPECT_NEAR(area({}, height), pixels, 0.05 * pixels + 0.25 * std::min(pixels, 100.0) + 2)
        << height;
  }
  EXPECT_EQ(area({0.3f, 0.1f}, 1e-4f), 64 * 64);
  EXPECT_NEAR(area({1, 0}, 0.2f), 64 * 32, 250);
  EXPECT_EQ(area({50, 0}, 3), 0);
  EXPECT_EQ(area({}, 1e9f), 0);
}

TEST(LitLiquid, SubstancesTakeTheLooksThatTheySuggestOrAreGiven) {
  Screen screen;
  const auto in_the_dark = [&](const std::string& substance, const std::string& looks = "") {
    Scene scene("[substance.magma]\nlike = 'lava'\n" + kTank +
                styled("light_color = '#000000', looks = { " + looks + " }", "spacing = 0.0625") +
                kHalfFull + "color = '#ff6010'\nsubstance = '" + substance + "'");
    return red_area(tank_picture(screen, scene.world));
  };
  // Only lava glows.
  EXPECT_GT(in_the_dark("lava"), 200);
  EXPECT_GT(in_the_dark("magma"), 200);
  EXPECT_GT(in_the_dark("water", "lava = 'water'"), 200);
  EXPECT_EQ(in_the_dark("sand"), 0);
  EXPECT_EQ(in_the_dark("magma", "stone = ['magma']"), 0);
}

TEST(LiquidStyles, RefuseKeysThatTheyDoNotRead) {
  EXPECT_THAT(load_error(styled("looks = { oil = 'watre' }")), HasSubstr("did you mean 'water'"));
  EXPECT_THAT(load_error(styled("threshold = 0.2")), HasSubstr("fx.toml:5: 'threshold'"));
  EXPECT_THAT(load_error(styled("style = 'classic', foam = 1")),
              HasSubstr("no effect in the style 'classic'"));
  EXPECT_THAT(load_error(styled("style = 'classic', texture = 'soft', blur = 1")),
              HasSubstr("does not go with"));
  EXPECT_THAT(load_error(styled("looks = { oil = 'sand', ice = 'sand' }")),
              HasSubstr("a second look"));
}

TEST(LiquidStyles, AreOrdinaryMaterialsAndDrawInPerspective) {
  Screen screen;
  const Camera slanted = Camera::look_at({1.5f, 1, 2}, {0.5f, 0.25f, 0}, 1.6f, 1);
  for (const std::string style : {"style = 'particles'", "style = 'classic'", "style = 'lit'"}) {
    Scene built_in(kTank + styled(style) + kHalfFull);
    const std::string look = must(gl::shader_source(built_in.world, built_in.effect, 0)).look;
    Scene copied("[material.copy]\nfragment_source = '''\n" + look + "'''\n" + kTank +
                 styled(style, "spacing = 0.05\nmaterial = 'copy'") + kHalfFull);
    EXPECT_EQ(tank_picture(screen, copied.world), tank_picture(screen, built_in.world)) << style;
    const Image image = picture(screen.canvas, screen.gpu, built_in.world, slanted);
    EXPECT_GT(pixel(image, 32, 32)[2], 80) << style;
    EXPECT_EQ(pixel(image, 32, 12)[2], 0) << style;
  }
}

TEST(LiquidStyles, UploadOnlyWhatHasChanged) {
  Screen screen;
  for (const std::string style : {"style = 'particles'", "caustics = 0"}) {
    Scene scene(kTank + styled(style) + kHalfFull);
    const auto frame = [&] {
      must(scene.world.advance(0.007));
      return tank_picture(screen, scene.world);
    };
    must(screen.gpu.prepare(scene.world));
    const std::size_t programs = screen.gpu.stats().programs;
    frame();
    EXPECT_GT(screen.gpu.stats().uploaded_bytes, 0u);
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
    EXPECT_LT(pixel(frame(), 32, 46)[2], 40);
  }
}

TEST(LiquidDrawing, IsAnErrorForARendererMadeWithoutIt) {
  Screen screen;
  gl::Renderer dry =
      must(gl::Renderer::create({.load = screen.canvas.loader(), .liquid = nullptr}));
  Scene scene("[[layer]]\ntype = 'liquid'\n[[layer.fill]]\nshape = { type = 'circle' }\n");
  const Status drawn = dry.draw(scene.world, Camera::flat({}, 4, 1));
  ASSERT_FALSE(drawn);
  EXPECT_THAT(drawn.error().message, testing::HasSubstr("made without liquid"));
}

}  // namespace
}  // namespace virga::test
