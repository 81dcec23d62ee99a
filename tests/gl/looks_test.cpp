// Pixels against formulas. The flat camera shows one unit a pixel, with the origin at pixel 32, 32.
#include "gl/screen.hpp"

namespace virga::test {
namespace {

constexpr Pixel kRed{255, 0, 0, 255}, kGreen{0, 255, 0, 255}, kBlue{0, 0, 255, 255};
constexpr Pixel kWhite{255, 255, 255, 255}, kNothing{0, 0, 0, 255};

/// One quad. The texture `corners` is red and green above, and blue and white below.
Effect quad(const std::string& keys,
            const std::string& texture = "{ image = 'corners', filter = 'nearest' }") {
  Effect effect =
      must(parse_effect(layer("bursts = [{ count = 1 }]\ntexture = " + texture + "\n" + keys)));
  effect.images["corners"] = {
      2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255}};
  effect.images["film"] = {1, 1, {255, 128, 255, 204}};
  return effect;
}

/// Top left, top right, bottom left and bottom right of a point.
std::array<Pixel, 4> around(const Image& image, int x = 32, int y = 32) {
  return {pixel(image, x - 3, y - 3), pixel(image, x + 3, y - 3), pixel(image, x - 3, y + 3),
          pixel(image, x + 3, y + 3)};
}

/// The left, top, width and height of what was drawn.
std::array<int, 4> covered(const Image& image) {
  int left = 99, top = 99, right = -1, bottom = -1;
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (pixel(image, x, y) == kNothing) continue;
      left = std::min(left, x), right = std::max(right, x), top = std::min(top, y), bottom = y;
    }
  }
  return {left, top, right - left + 1, bottom - top + 1};
}

auto near(Pixel expected) { return testing::Pointwise(testing::DoubleNear(1.1), expected); }

class Looks : public testing::Test {
 protected:
  Image draw(const Effect& effect, const Camera& camera = Camera::flat({}, 64, 1),
             Color background = kBlack) {
    Scene scene(effect);
    return screen_.draw(scene.world, camera, background);
  }

  Screen screen_;
};

TEST_F(Looks, AQuadIsUprightAndTurnsCounterClockwiseAboutItsOrigin) {
  const Image plain = draw(quad("size = [20, 10]"));
  EXPECT_EQ(around(plain), (std::array{kRed, kGreen, kBlue, kWhite}));
  EXPECT_EQ(covered(plain), (std::array{22, 27, 20, 10}));
  EXPECT_EQ(around(draw(quad("size = 20\nrotation = 90"))),
            (std::array{kGreen, kWhite, kRed, kBlue}));
  EXPECT_EQ(covered(draw(quad("size = [20, 10]\norigin = [0, 0]"))), (std::array{32, 22, 20, 10}));
  EXPECT_EQ(covered(draw(quad("size = [20, 10]\norigin = [0, 0]\nrotation = 90"))),
            (std::array{22, 12, 10, 20}));
}

TEST_F(Looks, PixelsWithYDownGiveTheSamePicture) {
  const Effect effect = quad("size = [2, 1]\nrotation = 20\nposition = [0.5, 1]");
  Scene scene(effect, {.units = 16, .y_down = true}, {.position = {32, 32, 0}});
  const Image image = screen_.draw(scene.world, Camera::pixels(64, 64));
  EXPECT_EQ(pixel(image, 44, 10), kGreen);
  EXPECT_EQ(image, draw(effect, Camera::flat({}, 4, 1)));
}

TEST_F(Looks, Facings) {
  const std::array top_to_the_right{kBlue, kRed, kWhite, kGreen};
  EXPECT_EQ(around(draw(quad("size = 20\nfacing = 'velocity'\ndirection = [1, 0]\nspeed = 1"))),
            top_to_the_right);
  EXPECT_EQ(around(draw(quad("size = 20\nfacing = 'axis'\naxis = [1, 0]"))), top_to_the_right);
  EXPECT_EQ(
      around(draw(quad("size = 20\nfacing = 'perpendicular'\naxis = [0, 0, 1]\nup = [1, 0]"))),
      top_to_the_right);
  // Leaning 60 degrees towards the camera halves the height that it sees.
  EXPECT_EQ(covered(draw(quad("size = 20\nfacing = 'axis'\naxis = [0, 1, 1.732]"))),
            (std::array{22, 27, 20, 10}));
  EXPECT_EQ(
      covered(draw(quad(
          "size = 20\nfacing = 'perpendicular_velocity'\ndirection = [1.732, 0, 1]\nspeed = 1"))),
      (std::array{27, 22, 10, 20}));
  EXPECT_EQ(covered(draw(quad("size = 4\nfacing = 'velocity'\nspeed = 8\nstretch = 2"))),
            (std::array{30, 22, 4, 20}));
  // At rest, and seen from above, there is still a quad.
  EXPECT_EQ(around(draw(quad("size = 20\nfacing = 'velocity'"))),
            (std::array{kRed, kGreen, kBlue, kWhite}));
  EXPECT_EQ(around(draw(quad("size = 20\nfacing = 'perpendicular'"),
                        Camera::look_at({0, 50, 0}, {}, 64, 1))),
            (std::array{kRed, kGreen, kBlue, kWhite}));
}

TEST_F(Looks, TheCameraFacingFollowsAPerspectiveCamera) {
  const Image image = draw(quad("size = 20"), Camera::look_at({40, 30, 0}, {}, 64, 1));
  EXPECT_EQ(covered(image), (std::array{22, 22, 20, 20}));
  EXPECT_EQ(around(image), (std::array{kRed, kGreen, kBlue, kWhite}));
}

TEST_F(Looks, CellsAndRegionsDoNotBleed) {
  const Image cell = draw(
      quad("size = 40\n" + affector("flipbook", "columns = 2\nrows = 2\nfirst = 2"), "'corners'"));
  EXPECT_EQ(pixel(cell, 12, 12), kBlue);
  EXPECT_EQ(pixel(cell, 51, 51), kBlue);
  EXPECT_EQ(pixel(draw(quad("size = 40", "{ image = 'corners', region = [1, 0, 1, 1] }")), 12, 51),
            kGreen);
}

TEST_F(Looks, AQuadGivesLightInProportionToItsAreaWhereverItFalls) {
  for (const std::string place : {"[0, 0]", "[0.3, 0.45]", "[-0.5, 0.1]"}) {
    for (const auto& [size, area] :
         {std::pair{"0.6", 0.36}, {"[0.25, 20]", 5.0}, {"6.5\nrotation = 25", 42.25}}) {
      const Image image = draw(quad("position = " + place + "\nsize = " + size, "'square'"));
      double light = 0;
      for (std::size_t i = 0; i < image.rgba.size(); i += 4) light += image.rgba[i] / 255.0;
      EXPECT_NEAR(light, area, 0.02 * area) << size << " at " << place;
    }
  }
}

TEST_F(Looks, BlendModes) {
  // The fragment is (1, 0.5, 0.2) with alpha 0.8 * 0.5, over (0.2, 0.4, 0.6).
  const auto blend = [&](const std::string& keys) {
    return pixel(draw(quad("size = 9\ncolor = [1, 1, 0.2, 0.5]\n" + keys, "'film'"),
                      Camera::flat({}, 64, 1), {0.2f, 0.4f, 0.6f}),
                 32, 32);
  };
  EXPECT_THAT(blend("blend = 'alpha'"), near({133, 112, 112, 255}));
  EXPECT_THAT(blend("blend = 'add'"), near({153, 153, 173, 255}));
  EXPECT_THAT(blend("blend = 'add'\nintensity = 1.5"), near({204, 179, 184, 255}));
  EXPECT_THAT(blend("blend = 'multiply'"), near({51, 82, 104, 255}));
  EXPECT_THAT(blend("blend = ['src_alpha', 'one']"), near({153, 153, 173, 255}));
  EXPECT_THAT(blend("blend = ['one', 'one_minus_src_color']"), near({255, 179, 173, 255}));
}

TEST_F(Looks, OnATransparentTargetAddedLightBecomesAlpha) {
  const auto blend = [&](const std::string& mode) {
    return pixel(draw(quad("size = 9\ncolor = [0.5, 0, 0]\nblend = " + mode, "'film'"),
                      Camera::flat({}, 64, 1), {0, 0, 0, 0}),
                 32, 32);
  };
  EXPECT_THAT(blend("'alpha'"), near({128, 0, 0, 204}));
  EXPECT_THAT(blend("'add'"), near({255, 0, 0, 102}));
}

TEST_F(Looks, LinearOutputDecodesTexelAndColour) {
  Scene scene(quad("size = 9\ncolor = [0.5, 1, 1]\nintensity = 1.2", "'film'"), {.linear = true});
  // 128 of 255 is 0.2159 in linear light.
  EXPECT_THAT(pixel(screen_.draw(scene.world), 32, 32), near({53, 53, 245, 255}));
}

TEST_F(Looks, OrderByAge) {
  const auto top = [&](const std::string& order) {
    Scene scene(
        layer("rate = 2\nsize = 9\ntexture = 'square'\ncolor = ['1 - id', 'id', 0]\nsort = '" +
              order + "'"));
    scene.at(0.75);
    return pixel(screen_.draw(scene.world), 32, 32);
  };
  EXPECT_EQ(top("youngest_on_top"), kGreen);
  EXPECT_EQ(top("oldest_on_top"), kRed);
}

}  // namespace
}  // namespace virga::test
