#include "hosts/desktop.hpp"

namespace virga::test {
namespace {

TEST(Game, ItsTugFloatsAndIsSteeredToAStar) {
  const auto is_sea = [](int r, int g, int b) { return b > r + 50 && g > r + 30; };
  const auto is_cloud = [](int r, int g, int b) { return std::min({r, g, b}) > 200; };
  const auto is_hull = [](int r, int g, int b) { return r > 170 && g < 70 && b < 60; };
  const auto is_gold = [](int r, int g, int b) { return r > 245 && g > 195 && g < 220 && b < 60; };
  const Area first_of_score{0.257, 0.05, 0.275, 0.08};
  Desktop desktop(384, 216);
  desktop.run({built("example_game"), "216"});
  ASSERT_TRUE(desktop.shows([&](const Image& shot) {
    return share(shot, is_hull, {0.3, 0.65, 0.6, 0.72}) > 0.1 &&
           share(shot, is_sea, {0, 0.8, 1, 0.9}) > 0.8;
  }));
  EXPECT_GT(share(desktop.shot(), is_cloud, {0, 0.12, 1, 0.4}), 0.02);
  EXPECT_EQ(share(desktop.shot(), is_gold, first_of_score), 0);

  desktop.input({"keydown", "Right"});
  EXPECT_TRUE(
      desktop.shows([&](const Image& shot) { return share(shot, is_gold, first_of_score) > 0.1; }));
  desktop.input({"key", "Escape"});
  EXPECT_EQ(desktop.exit_status(), 0);
}

}  // namespace
}  // namespace virga::test
