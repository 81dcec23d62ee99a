#include "hosts/desktop.hpp"

namespace virga::test {
namespace {

TEST(Glfw, ShowsACampfireThatMoves) {
  Desktop desktop;
  desktop.run({built("example_glfw")});
  const auto burns = [](const Image& shot) {
    return share(shot, is_flame, {0.4, 0.6, 0.6, 1}) > 0.05;
  };
  ASSERT_TRUE(desktop.shows(burns));
  const Image first = desktop.shot();
  const auto is_night = [](int r, int g, int b) { return r == 10 && g == 15 && b == 31; };
  EXPECT_EQ(share(first, is_night, {0, 0, 0.3, 1}), 1);
  EXPECT_TRUE(desktop.shows([&](const Image& shot) { return burns(shot) && shot != first; }));
}

TEST(Glfw, EndsWithAnErrorForAMissingFile) {
  Desktop desktop;
  desktop.run({built("example_glfw"), "no-such-effect.toml"});
  EXPECT_EQ(desktop.exit_status(), 1);
}

}  // namespace
}  // namespace virga::test
