// Layers that wrap about the camera, and smooth stops.
#include "support/scene.hpp"

namespace virga::test {
namespace {

Particles seen_by(Scene& scene, const Camera& camera) {
  static_cast<void>(scene.world.draw_list(camera));
  return scene.read();
}

TEST(Wrap, FillsABoxAboutTheEyeAndLeavesParticlesFixedInTheWorld) {
  Scene scene(layer("bursts = [{ count = 4000 }]\nwrap = { size = [10, 4, 6], ahead = 2 }"));
  const Particles before = seen_by(scene, Camera::look_at({500, 0, 0}, {500, 0, -1}, 1, 1));
  EXPECT_LT(unevenness(before, [](const Particle& p) { return (p.position.x - 495) / 10; }), 0.03);
  EXPECT_LT(unevenness(before, [](const Particle& p) { return (p.position.z + 5) / 6; }), 0.03);

  const Particles after = seen_by(scene, Camera::look_at({500.05f, 0, 0}, {500.05f, 0, -1}, 1, 1));
  int wrapped = 0;
  for (std::size_t i = 0; i < before.size(); ++i) {
    const double moved = distance(before[i].position, after[i].position);
    ASSERT_NEAR(moved, moved < 5 ? 0 : 10, 1e-3);
    if (moved < 5) continue;
    ++wrapped;
    EXPECT_LT(std::max(before[i].color.a, after[i].color.a), 1 / 255.0);
  }
  EXPECT_NEAR(wrapped, 20, 14);
  // A smooth fade over 15% at each face takes away 15% along each axis.
  EXPECT_NEAR(mean(after, [](const Particle& p) { return p.color.a; }), std::pow(0.85, 3), 0.02);
}

TEST(Wrap, FollowsTheMiddleOfEachFlatView) {
  const std::string text = layer("bursts = [{ count = 2000 }]\ndimensions = 2\nwrap.size = 8");
  const auto expect_about = [](const Particles& all, double x, double y, double side) {
    EXPECT_LT(unevenness(all, [&](const Particle& p) { return (p.position.x - x) / side + 0.5; }),
              0.04);
    EXPECT_LT(unevenness(all, [&](const Particle& p) { return (p.position.y - y) / side + 0.5; }),
              0.04);
    EXPECT_EQ(all.at(0).position.z, 0);
  };
  Scene scene(text);
  expect_about(seen_by(scene, Camera::flat({-70, 30}, 5, 2)), -70, 30, 8);
  expect_about(seen_by(scene, Camera::flat({9, -400}, 5, 2)), 9, -400, 8);
  WorldDef def;
  def.units = 50;
  def.y_down = true;
  Scene pixels(text, def);
  expect_about(seen_by(pixels, Camera::pixels(640, 480)), 320, 240, 400);
}

/// The size at each 1/100 of a life.
std::vector<double> smooth_sizes(const std::string& stops) {
  Scene scene(layer("rate = 100\nsize = 1") +
              affector("size_over_life", "smooth = true\nstops = " + stops));
  std::vector<double> sizes(100);
  for (const Particle& p : scene.at(0.99)) {
    sizes.at(static_cast<std::size_t>(std::lround(p.age * 100))) = p.size.x;
  }
  return sizes;
}

TEST(SmoothStops, AreSmoothstepForTwoAndFollowAParabolaExactly) {
  const std::vector<double> two = smooth_sizes("[[0, 0], [1, 1]]");
  const std::vector<double> parabola =
      smooth_sizes("[[0, 0], [0.2, 0.04], [0.7, 0.49], [0.8, 0.64], [1, 1]]");
  for (std::size_t i = 0; i < 100; ++i) {
    const double t = static_cast<double>(i) / 100;
    EXPECT_NEAR(two[i], t * t * (3 - 2 * t), 1e-5);
    // Only the last stretch differs, where it levels off.
    EXPECT_NEAR(parabola[i], t * t, i <= 80 ? 1e-5 : 0.1);
  }
}

TEST(SmoothStops, NeverOvershootAndMayJump) {
  const std::vector<double> sizes = smooth_sizes(
      "[[0.1, 1], [0.3, 1.1], [0.35, 8], [0.6, 8.2], [0.705, 3], [0.705, 9], [0.9, 9]]");
  EXPECT_TRUE(std::is_sorted(sizes.begin(), sizes.begin() + 61));
  EXPECT_TRUE(std::is_sorted(sizes.begin() + 60, sizes.begin() + 71, std::greater()));
  for (const auto& [at, size] : {std::pair{5u, 1.0}, {30, 1.1}, {35, 8.0}, {60, 8.2}, {71, 9.0}}) {
    EXPECT_NEAR(sizes[at], size, 1e-4);
  }
}

}  // namespace
}  // namespace virga::test
