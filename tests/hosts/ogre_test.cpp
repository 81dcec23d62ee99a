#include "hosts/desktop.hpp"

namespace virga::test {
namespace {

class OgreHost : public testing::TestWithParam<std::string> {};

TEST_P(OgreHost, SortsAndHidesAFireAndCarriesAScriptOnItsNode) {
  const auto is_spark = [](int r, int g, int b) { return g > 150 && g > r + 50 && g > b + 30; };
  const auto is_bright = [](int r, int /*g*/, int /*b*/) { return r > 200; };
  const auto is_warm = [](int r, int /*g*/, int /*b*/) { return r > 100; };
  const Area behind_glass{0.46, 0.62, 0.485, 0.7}, before_glass{0.515, 0.62, 0.54, 0.7};
  const Area behind_post{0.495, 0.62, 0.505, 0.7};
  Desktop desktop;
  desktop.run({built("example_ogre"), GetParam(), "1000"});
  ASSERT_TRUE(desktop.shows([&](const Image& shot) {
    return share(shot, is_bright, before_glass) > 0.5 && share(shot, is_warm, behind_glass) > 0.5;
  }));
  EXPECT_EQ(share(desktop.shot(), is_bright, behind_glass), 0);
  EXPECT_EQ(share(desktop.shot(), is_warm, behind_post), 0);

  for (const Area side : {Area{0.7, 0, 1, 0.6}, Area{0, 0, 0.3, 0.6}}) {
    EXPECT_TRUE(
        desktop.shows([&](const Image& shot) { return share(shot, is_spark, side) > 0.004; }));
  }
}

TEST(OgreExample, EndsCleanly) {
  Desktop desktop;
  desktop.run({built("example_ogre"), "GL3Plus", "0.5"});
  EXPECT_EQ(desktop.exit_status(), 0);
}

INSTANTIATE_TEST_SUITE_P(RenderSystems, OgreHost, testing::Values("GL3Plus", "GL"));

}  // namespace
}  // namespace virga::test
