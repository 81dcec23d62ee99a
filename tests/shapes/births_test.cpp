// Births on polygons, chains, meshes and images, against their areas and weights.
#include "shapes/files.hpp"

namespace virga::test {
namespace {

using testing::HasSubstr;

/// They fly outward at a speed of 1, and so show it.
std::string born_on(const std::string& shape) {
  return layer("bursts = [{ count = 8000 }]\ndirection = 'outward'\nspeed = 1\nshape = " + shape);
}

template <class F>
Particles those(Particles all, const F& wanted) {
  std::erase_if(all, [&](const Particle& p) { return !wanted(p.position); });
  return all;
}

TEST(Births, FillAConcavePolygonEvenlyWhicheverWayItIsWound) {
  for (const std::string points : {"[[0, 0], [3, 0], [3, 1], [2, 1], [1, 1], [1, 3], [0, 3]]",
                                   "[[1, 1], [3, 1], [3, 0], [0, 0], [0, 3], [1, 3], [1, 1]]"}) {
    const Particles all = Scene(born_on("{ type = 'polygon', points = " + points + " }")).at(0);
    EXPECT_THAT(those(all, [](Vec3 p) { return p.x > 1.0001 && p.y > 1.0001; }),
                testing::IsEmpty());
    // The share of the L that lies to the left of a point, and below it.
    const auto share = [](double x) { return (x < 1 ? 3 * x : 2 + x) / 5; };
    EXPECT_LT(unevenness(all, [&](const Particle& p) { return share(p.position.x); }), 0.02);
    EXPECT_LT(unevenness(all, [&](const Particle& p) { return share(p.position.y); }), 0.02);
  }
}

TEST(Births, FollowAnOutlineByLengthAndFlyOutOfIt) {
  for (const std::string points : {"[[0, 0], [3, 0], [3, 4]]", "[[3, 4], [3, 0], [0, 0]]"}) {
    const Particles all =
        Scene(born_on("{ type = 'chain', loop = true, points = " + points + " }")).at(0);
    const auto travelled = [](const Particle& p) {
      if (p.position.y == 0) return p.position.x / 12.0;
      return (p.position.x == 3 ? 3 + p.position.y : 12 - distance(p.position)) / 12;
    };
    EXPECT_LT(unevenness(all, travelled), 0.02);
    for (const Particle& p : those(all, [](Vec3 at) { return at.y > 0 && at.x < 3; })) {
      ASSERT_THAT(p.velocity, IsNear(vec(-0.8, 0.6), 1e-5));
    }
  }
}

TEST(Births, CoverAMeshByAreaAndLeaveAlongItsNormals) {
  const std::string obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 3\nf 1 2 3\nf 1 3 4\n";
  const Particles all = Scene(born_on("{ type = 'mesh', model = 'a.obj' }"), serving(obj)).at(0);
  const Particles large = those(all, [](Vec3 p) { return p.z > 0; });
  EXPECT_NEAR(static_cast<double>(large.size()) / 8000, 0.75, 0.015);
  EXPECT_LT(unevenness(large, [](const Particle& p) { return std::pow(1 - p.position.z / 3, 2); }),
            0.02);
  EXPECT_LT(unevenness(large, [](const Particle& p) { return std::pow(1 - p.position.y, 2); }),
            0.02);
  for (const Particle& p : large) ASSERT_THAT(p.velocity, IsNear(vec(1, 0), 1e-6));

  Scene cube(born_on("{ type = 'mesh', model = 'Cube', size = 4 }"));
  for (const Particle& p : cube.at(0)) {
    const auto [x, y, z] = p.position;
    ASSERT_NEAR(x * p.velocity.x + y * p.velocity.y + z * p.velocity.z, 2, 1e-4);
  }
  EXPECT_NEAR(must(cube.world.bounds(cube.id)).max.x, 3, 0.1);
}

Particles born_on_image(Image image) {
  Effect effect =
      must(parse_effect(born_on("{ type = 'image', image = 'i', size = 2 }\ncolor = 'pixel'")));
  effect.images["i"] = std::move(image);
  return Scene(effect).at(0);
}

TEST(Births, WeighAnImageByAlphaAndTakeItsColour) {
  const Particles all =
      born_on_image({2, 2, {255, 0, 51, 240, 9, 9, 9, 0, 9, 9, 9, 0, 0, 255, 0, 80}});
  const Particles top_left = those(all, [](Vec3 p) { return p.x <= 0 && p.y >= 0; });
  const Particles bottom_right = those(all, [](Vec3 p) { return p.x >= 0 && p.y <= 0; });
  EXPECT_EQ(top_left.size() + bottom_right.size(), 8000u);
  EXPECT_NEAR(static_cast<double>(top_left.size()) / 8000, 0.75, 0.015);
  EXPECT_EQ(top_left.at(0).color, (Color{1, 0, 0.2f, 1}));
  EXPECT_EQ(bottom_right.at(0).color, (Color{0, 1, 0, 1}));
  EXPECT_LT(unevenness(top_left, [](const Particle& p) { return p.position.y; }), 0.025);
}

TEST(Births, KeepALargeImagesProportionsAndWeights) {
  Image image{401, 200};
  for (int i = 0; i < 401 * 200; ++i) {
    image.rgba.insert(image.rgba.end(), {0, 0, 0, static_cast<std::uint8_t>(i % 401 * 255 / 400)});
  }
  const Particles all = born_on_image(image);
  EXPECT_LT(unevenness(all, [](const Particle& p) { return std::pow(p.position.x / 2 + 0.5, 2); }),
            0.02);
  EXPECT_LT(unevenness(all, [](const Particle& p) { return p.position.y + 0.5; }), 0.02);
  EXPECT_THROW(born_on_image({1, 1, {9, 9, 9, 0}}), std::runtime_error);
}

TEST(Keys, ThatCannotWorkAreRefused) {
  const std::pair<const char*, const char*> cases[] = {
      {"shape = { type = 'polygon', points = [[0, 0], [2, 2], [2, 0], [0, 1]] }",
       "sides that cross"},
      {"shape = { type = 'polygon', points = [[0, 0], [1, 1], [2, 2]] }", "enclose an area"},
      {"shape = { type = 'polygon', points = [] }", "enclose an area"},
      {"shape = { type = 'chain', points = [[1, 1], [1, 1]] }", "two or more"},
      {"mesh.model = 'cub'", "built-in mesh: cube"},
      {"mesh.model = 'missing.obj'", "missing.obj"},
      {"mesh.model = 'cube'\nlight.roundness = 0", "no effect on a mesh"},
      {"mesh.model = 'cube'\nribbon = {}", "does not go with 'mesh'"},
      {"ribbon.from = [0, 0]", "both 'from' and 'to'"},
      {"ribbon = { from = [0, 0], to = [1, 0] }\nsize = 1", "no effect"},
      {"ribbon = {}\nsort = 'depth'", "no effect on a ribbon"},
      {"ribbon = {}\nwrap.size = 9", "does not go with 'ribbon'"},
      {"wrap.size = 0", "above 0"}};
  for (const auto& [keys, message] : cases)
    EXPECT_THAT(load_error(layer(keys)), HasSubstr(message));
}

}  // namespace
}  // namespace virga::test
