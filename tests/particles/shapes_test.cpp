// Births are uniform. Each test maps them through the shape's cumulative measure, which must then
// be uniform on 0..1.
#include <functional>
#include <numbers>

#include "support/scene.hpp"

namespace virga::test {
namespace {

using Measure = std::function<double(Vec3)>;
/// With 8000 samples, a uniform distribution is farther off than this once in ten thousand times.
constexpr double kEven = 0.025;

Particles births(const std::string& keys) {
  return Scene(layer("bursts = [{ count = 8000 }]\n" + keys)).read();
}

double angle(double y, double x) { return std::atan2(y, x) / (2 * std::numbers::pi) + 0.5; }

void expect_uniform(const std::string& keys, const std::vector<Measure>& measures,
                    Vec3 Particle::*of = &Particle::position) {
  const Particles all = births(keys);
  for (std::size_t i = 0; i < measures.size(); ++i) {
    const auto measure = [&](const Particle& p) { return measures[i](p.*of); };
    EXPECT_LT(unevenness(all, measure), kEven) << keys << ", measure " << i;
    for (const Particle& p : all) ASSERT_NEAR(measure(p), 0.5, 0.5001) << keys << ", measure " << i;
    // The fractional part of a sum is uniform only if the two are not tied to each other.
    const auto mixed = [&](const Particle& p) {
      return std::fmod(measure(p) + measures[0](p.*of), 1);
    };
    EXPECT_LT(unevenness(all, mixed), kEven) << keys << ", measures 0 and " << i;
  }
}

TEST(Shapes, LineAndBox) {
  expect_uniform("shape = { type = 'line', from = [1, 1], to = [3, 5] }",
                 {[](Vec3 p) { return (p.x - 1) / 2; }});
  for (const Particle& p : births("shape = { type = 'line', center = [2, 3], size = [2, 4] }")) {
    ASSERT_NEAR(p.position.y, 2 * p.position.x - 1, 1e-5);
  }
  expect_uniform(
      "position = [1, 0]\nshape = { type = 'box', center = [1, 1, 1], size = [2, 4, 6] }",
      {[](Vec3 p) { return (p.x - 1) / 2; }, [](Vec3 p) { return (p.y + 1) / 4; },
       [](Vec3 p) { return (p.z + 2) / 6; }});
}

TEST(Shapes, CircleAndRing) {
  expect_uniform("shape = { type = 'circle', radius = [2, 1] }",
                 {[](Vec3 p) { return p.x * p.x / 4 + p.y * p.y; },
                  [](Vec3 p) { return angle(p.y, p.x / 2); }});
  expect_uniform("shape = { type = 'ring', radius = 3, inner_radius = 2, axis = [0, 5, 0] }",
                 {[](Vec3 p) { return (p.x * p.x + p.z * p.z - 4) / 5; },
                  [](Vec3 p) { return angle(p.z, p.x); }});
  for (const Particle& p : births("shape = { type = 'ring', radius = 2, axis = [1, 1, -1] }")) {
    ASSERT_NEAR(distance(p.position), 2, 1e-5);
    ASSERT_NEAR(p.position.x + p.position.y - p.position.z, 0, 1e-5);
  }
}

TEST(Shapes, SphereAndEllipsoid) {
  expect_uniform(
      "shape = { type = 'sphere', radius = 2, inner_radius = 1 }",
      {[](Vec3 p) { return (std::pow(distance(p), 3) - 1) / 7; },
       [](Vec3 p) { return (p.y / distance(p) + 1) / 2; }, [](Vec3 p) { return angle(p.z, p.x); }});
  const auto round = [](Vec3 p) { return vec(p.x, p.y / 2, p.z / 3); };
  expect_uniform("shape = { type = 'ellipsoid', size = [2, 4, 6] }",
                 {[=](Vec3 p) { return std::pow(distance(round(p)), 3); },
                  [=](Vec3 p) { return (p.x / distance(round(p)) + 1) / 2; }});
  expect_uniform("shape = { type = 'ellipsoid', size = [2, 4, 6], hollow = 0.5 }",
                 {[=](Vec3 p) { return (std::pow(distance(round(p)), 3) - 0.125) / 0.875; }});
  expect_uniform("dimensions = 2\nshape = { type = 'sphere', radius = 2 }",
                 {[](Vec3 p) { return (p.x * p.x + p.y * p.y) / 4 + p.z; }});
}

TEST(Shapes, CylinderAndCone) {
  expect_uniform(
      "shape = { type = 'cylinder', radius = 2, inner_radius = 1, height = 6, axis = [1, 0] }",
      {[](Vec3 p) { return (p.x + 3) / 6; }, [](Vec3 p) { return (p.y * p.y + p.z * p.z - 1) / 3; },
       [](Vec3 p) { return angle(p.y, p.z); }});
  expect_uniform("shape = { type = 'cone', radius = 1, height = 2 }",
                 {[](Vec3 p) { return std::pow(p.y / 2, 3); },
                  [](Vec3 p) { return 4 * (p.x * p.x + p.z * p.z) / (p.y * p.y); }});
  expect_uniform("dimensions = 2\nshape = { type = 'cone', radius = 1, height = 2 }",
                 {[](Vec3 p) { return p.y * p.y / 4; }, [](Vec3 p) { return p.x / p.y + 0.5; }});
}

TEST(Directions, AConeIsUniformInSolidAngleAndAFanInAngle) {
  expect_uniform(
      "direction = [0, 0, -3]\nspread = 60\nspeed = { min = 1, max = 3 }",
      {[](Vec3 v) { return (1 + v.z / distance(v)) * 2; }, [](Vec3 v) { return angle(v.y, v.x); },
       [](Vec3 v) { return (distance(v) - 1) / 2; }},
      &Particle::velocity);
  expect_uniform("dimensions = 2\ndirection = [1, 0]\nspread = 45\nspeed = 1",
                 {[](Vec3 v) { return (angle(v.y, v.x) - 0.375) * 4; }}, &Particle::velocity);
}

TEST(Directions, OutwardLeavesTheCentre) {
  for (const Particle& p :
       births("position = [5, 0]\nshape = { type = 'sphere', inner_radius = 1 }\n"
              "direction = 'outward'\nspeed = 1")) {
    ASSERT_THAT(p.velocity, IsNear(vec(p.position.x - 5, p.position.y, p.position.z), 1e-5));
  }
}

TEST(Ranges, VectorsDrawEachComponentAndOneSizeStaysSquare) {
  expect_uniform("position = { min = [0, 0], max = [1, 1] }",
                 {[](Vec3 p) { return p.x; }, [](Vec3 p) { return 1 - p.y; }});
  for (const Particle& p : births("size = { min = 1, max = 2 }")) ASSERT_EQ(p.size.x, p.size.y);
}

}  // namespace
}  // namespace virga::test
