#include "hosts/desktop.hpp"

namespace virga::test {
namespace {

/// `driver` is for SDL.
void expect_the_pond(const std::string& program, const std::string& driver) {
  Desktop desktop;
  desktop.run({built(program)}, {"SDL_RENDER_DRIVER=" + driver, "SDL_FRAMEBUFFER_ACCELERATION=0"});
  const auto is_cloud = [](int r, int g, int b) { return std::min({r, g, b}) > 170; };
  const auto is_sky = [](int r, int g, int b) { return r < 70 && g > r + 15 && b > g + 40; };
  const auto is_water = [](int r, int /*g*/, int b) { return r < 130 && b > 190; };
  const auto is_yellow = [](int r, int g, int b) {
    return r > 240 && g > 220 && b < 250 && b + 15 < r;
  };
  ASSERT_TRUE(desktop.shows([&](const Image& shot) {
    return share(shot, is_cloud, {0, 0, 1, 0.5}) > 0.005 &&
           share(shot, is_sky, {0, 0, 1, 0.3}) > 0.1 &&
           share(shot, is_water, {0.1, 0.84, 0.9, 0.86}) > 0.7;
  }));
  desktop.input({"mousemove", "100", "330"});
  EXPECT_TRUE(desktop.shows([&](const Image& shot) {
    return share(shot, is_yellow, {0.11, 0.6, 0.2, 0.7}) > 0.05;
  }));
}

TEST(Sdl, ShowsThePondInSoftware) { expect_the_pond("example_sdl", "software"); }

TEST(Sdl, ShowsThePondWithADriver) { expect_the_pond("example_sdl", "opengl"); }

TEST(Sfml, ShowsThePond) { expect_the_pond("example_sfml", ""); }

}  // namespace
}  // namespace virga::test
