// Collisions, against the mechanics of a point mass and the geometry of each solid.
#include <functional>

#include "support/scene.hpp"

namespace virga::test {
namespace {

using testing::HasSubstr;

std::string collider(const std::string& shape, const std::string& keys = "") {
  return "[[collider]]\nshape = { " + shape + " }\n" + keys + "\n";
}

const std::string kFloor = collider("type = 'plane'");
const std::string kFalls = affector("force", "acceleration = [0, -10]");

std::string one(const std::string& keys) {
  return layer("bursts = [{ count = 1 }]\nlife = 100\n" + keys);
}

/// Plays at a rate that falls between the steps, and returns the least of `of` in any frame.
double least(Scene& scene, double seconds, const std::function<double(Vec3)>& of) {
  double result = INFINITY;
  std::size_t seen = 0;
  for (int frame = 0; frame < seconds * 97; ++frame) {
    for (const Particle& p : scene.play(1.0 / 97, 97)) {
      result = std::min(result, of(p.position));
      ++seen;
    }
  }
  EXPECT_GT(seen, 50u);
  return result;
}

TEST(Collide, ReboundsToTheSquareOfBounce) {
  for (const double bounce : {0.2, 0.45, 0.8, 1.0}) {
    for (const double height : {0.31, 2.0, 37.0}) {
      Scene scene(kFloor + one("position = [0, " + std::to_string(height) + "]") + kFalls +
                  affector("collide", "bounce = " + std::to_string(bounce)));
      const double fall = std::sqrt(height / 5);
      const Particle top = scene.at(fall * (1 + bounce)).at(0);
      EXPECT_NEAR(top.position.y / (height * bounce * bounce), 1, 2e-3) << bounce << " " << height;
      EXPECT_NEAR(top.velocity.y, 0, 0.01);
    }
  }
}

TEST(Collide, FrictionIsCoulombs) {
  // A slide stops after v² / 2μg, and a slope is too steep past μ.
  const std::string rough = kFalls + affector("collide", "friction = 0.5");
  EXPECT_NEAR(Scene(kFloor + one("direction = [1, 0]\nspeed = 4") + rough).at(3).at(0).position.x,
              1.6, 2e-3);
  const auto slid = [&](const std::string& normal) {
    return distance(Scene(collider("type = 'plane', normal = " + normal) + one("") + rough)
                        .at(2)
                        .at(0)
                        .position);
  };
  EXPECT_LT(slid("[0.45, 1]"), 1e-4);
  EXPECT_NEAR(slid("[0.6, 0.8]"), (6 - 0.5 * 8) * 2 * 2 / 2, 0.01);
  const std::string thrown = kFloor + one("position = [0, 1]\ndirection = [4, -3]\nspeed = 5");
  EXPECT_THAT(Scene(thrown + affector("collide", "friction = 0.2")).at(1).at(0).velocity,
              IsNear(vec(4 - 0.2 * 1.5 * 3, 1.5), 1e-4));
  EXPECT_THAT(Scene(thrown + affector("collide", "slip = 0.5")).at(1).at(0).velocity,
              IsNear(vec(2, 1.5), 1e-4));
}

TEST(Collide, RestingParticlesNeitherSinkNorShake) {
  for (const std::string& ground :
       {kFloor, collider("type = 'box', center = [0, -1, 0], size = [9, 2, 9]"),
        collider("type = 'chain', points = [[-2, 3], [0, 0], [1, 4]]"),
        collider("type = 'ring', center = [0, 2], radius = 2"),
        collider("type = 'plane', normal = [1, 1]") +
            collider("type = 'plane', normal = [-1, 2]")}) {
    Scene scene(ground + one("position = [0.1, 1]") + kFalls + affector("jitter", "strength = 2") +
                affector("collide", "friction = 0.3"));
    const Vec3 settled = scene.at(10).at(0).position;
    EXPECT_NEAR(settled.y, 0.05, 0.05) << ground;
    EXPECT_GT(least(scene, 3, [&](Vec3 p) { return -distance(p, settled); }), -2e-4) << ground;
    EXPECT_LT(distance(scene.read().at(0).velocity), 2e-3) << ground;
  }
}

TEST(Collide, NothingEntersASolidAtAnySpeed) {
  const std::pair<std::string, std::function<double(Vec3)>> solids[] = {
      {"type = 'plane', normal = [0, 3, 4]", [](Vec3 p) { return 0.6 * p.y + 0.8 * p.z; }},
      {"type = 'sphere'", [](Vec3 p) { return distance(p) - 1; }},
      {"type = 'circle'", [](Vec3 p) { return std::hypot(p.x, p.y) - 1; }},
      {"type = 'box', size = [2, 1, 3]",
       [](Vec3 p) {
         return std::max({std::abs(p.x) - 1, std::abs(p.y) - 0.5f, std::abs(p.z) - 1.5f});
       }},
      {"type = 'capsule', from = [0, 0, -1], to = [0, 0, 1], radius = 0.7",
       [](Vec3 p) {
         return distance(p, {0, 0, std::clamp(p.z, -1.0f, 1.0f)}) - 0.7;
       }},
      {"type = 'polygon', points = [[1, 0], [0, -1], [-1, 0], [0, 1]]",
       [](Vec3 p) { return std::abs(p.x) + std::abs(p.y) - 1; }}};
  for (const auto& [shape, gap] : solids) {
    // Born inside and out, and pressed against it.
    Scene crowd(
        collider(shape) +
        layer("rate = 200\nshape = { type = 'sphere', radius = 2 }\nspread = 180\nspeed = 5") +
        affector("attract", "strength = 40") + affector("collide", ""));
    const double nearest = least(crowd, 1.2, gap);
    EXPECT_GE(nearest, 0) << shape;
    EXPECT_LT(nearest, 1e-4) << shape;
    Scene shot(collider(shape) +
               layer("bursts = [{ count = 99 }]\nposition = [0, 3, 0]\ndirection = [0, -1]\nspread "
                     "= 5\nspeed = 'pow(10, 2 + 3 * random())'") +
               affector("collide", "on_hit = 'stick'"));
    for (const Particle& p : shot.at(0.5)) {
      EXPECT_NEAR(gap(p.position), 1e-3, 1e-3) << shape;
      EXPECT_GT(p.position.y, -0.5) << shape;
    }
  }
}

TEST(Collide, NothingLeavesAThinVesselThatIsShakenAndTurned) {
  const std::string star =
      "type = 'chain', loop = true, points = [[2, 0], [0.5, 0.5], [0, 2], [-0.5, 0.5], [-2, 0], "
      "[-0.5, -0.5], [0, -2], [0.5, -0.5]]";
  for (const std::string& shape : {star, std::string("type = 'ring', radius = 2")}) {
    for (const std::string radius : {"0", "0.05"}) {
      Scene scene(collider(shape, "angle = '500 * time'\nposition = ['sin(9 * time)', 0]") +
                  layer("bursts = [{ count = 300 }]\nlife = 9\ndimensions = 2\nspread = 180\nspeed "
                        "= 'pow(10, 4 * random())'") +
                  kFalls + affector("collide", "bounce = 'random()'\nradius = " + radius));
      for (int frame = 1; frame <= 150; ++frame) {
        const Vec3 place = vec(frame * 0.2, std::sin(frame * 0.3));
        must(scene.world.move(scene.id, {place}));
        const Particles all = scene.play(1.0 / 97, 97);
        ASSERT_EQ(all.size(), 300u);
        const double time = frame / 97.0;
        const double angle = time * 500 * M_PI / 180;
        for (const Particle& p : all) {
          const double x = p.position.x - place.x - std::sin(9 * time);
          const double y = p.position.y - place.y;
          const double a = std::abs(x * std::cos(angle) + y * std::sin(angle));
          const double b = std::abs(y * std::cos(angle) - x * std::sin(angle));
          ASSERT_LT(shape == star ? std::max(a, b) + 3 * std::min(a, b) : std::hypot(x, y), 2.0001)
              << shape << " " << radius << " in frame " << frame;
        }
      }
    }
  }
}

TEST(Collide, SlidesRoundABowlAndOverJointsWithoutSnagging) {
  const std::string slick = kFalls + affector("collide", "bounce = 0");
  Scene bowl(collider("type = 'ring', radius = 5") + one("position = [-3, -3.999]") + slick);
  EXPECT_NEAR(least(bowl, 3, [](Vec3 p) { return -p.x; }), -3, 0.1);
  Scene road(collider("type = 'chain', points = [[-1, 0], [1, 0], [2, 0], [3, 0], [4, 0]]") +
             collider("type = 'box', center = [5, -1], size = [2, 2]") +
             collider("type = 'box', center = [7, -1], size = [2, 2]") +
             one("position = [0, 0.001]\ndirection = [1, 0]\nspeed = 2.5") + slick);
  EXPECT_THAT(road.at(3).at(0).position, IsNear(vec(7.5, 0), 1e-3));
}

TEST(Collide, AMovingColliderGivesItsSpeed) {
  const std::string ball = one("position = [1, 0]") + affector("collide", "bounce = 1");
  const std::string bat = "type = 'line', size = [0, 2]";
  EXPECT_THAT(Scene(collider(bat, "position = ['300 * time', 0]") + ball).at(1).at(0).velocity,
              IsNear(vec(600, 0), 0.1));
  Scene hosted("[params]\nx = 0\n" + collider(bat, "position = ['x', 0]") + ball);
  Scene carried(collider(bat) + ball);
  for (int frame = 1; frame <= 30; ++frame) {
    must(hosted.world.set(hosted.id, "x", static_cast<float>(frame) * 0.07f));
    must(carried.world.move(carried.id, {vec(frame * 0.07, 0)}));
    for (Scene* scene : {&hosted, &carried}) scene->play(1.0 / 60);
  }
  for (Scene* scene : {&hosted, &carried})
    EXPECT_THAT(scene->read().at(0).velocity, IsNear(vec(8.4, 0), 1e-3));

  Scene skipped(collider(bat) + ball);
  skipped.play(0.01, 100);
  must(skipped.world.teleport(skipped.id, {{5, 0, 0}}));
  EXPECT_THAT(skipped.play(1).at(0).position, IsNear(vec(1, 0), 1e-5));
}

TEST(Collide, AColliderInTheWorldIgnoresTheInstance) {
  for (const std::string space : {"world", "local"}) {
    Scene scene(collider("type = 'plane'", "space = 'world'") +
                    one("space = '" + space + "'\ndirection = [-1, 0]\nspeed = 1") +
                    affector("collide", "on_hit = 'stick'"),
                {}, {.position = {7, 3, 0}, .rotation = Quat::about({0, 0, 1}, 90), .scale = 2});
    EXPECT_THAT(scene.play(1).at(0).position, IsNear(vec(7, 1), 1e-3));
    EXPECT_THAT(scene.play(1).at(0).position, IsNear(vec(7, 0), 1e-3));
    must(scene.world.move(scene.id, {{9, 5, 0}, Quat::about({0, 0, 1}, 90), 2}));
    EXPECT_THAT(scene.play(0.5).at(0).position, IsNear(vec(7, 0), 1e-3)) << space;
  }
}

TEST(Collide, SticksRidesAndDies) {
  const std::string dart = one("position = [3, 0]\ndirection = [-1, 0]\nspeed = 4");
  const Particle rider =
      Scene(collider("type = 'sphere'", "angle = '90 * time'\naxis = [0, 1, 0]") + dart +
            affector("collide", "on_hit = 'stick'"))
          .at(1.5)
          .at(0);
  EXPECT_THAT(rider.position, IsNear(vec(0, 0, -1), 1e-3));
  EXPECT_NEAR(distance(rider.velocity), M_PI / 2, 0.01);
  Scene dies(collider("type = 'sphere'") + dart +
             affector("collide", "on_hit = 'die'\nradius = 0.1"));
  EXPECT_EQ(dies.at(0.474).size(), 1u);
  EXPECT_EQ(dies.at(0.476).size(), 0u);
  EXPECT_EQ(dies.at(5).size(), 0u);
}

TEST(Collide, NamesChooseCollidersAndOneSidedOnesLetOutWhatIsBehind) {
  const std::string floors = collider("type = 'plane'", "name = 'top'") +
                             collider("type = 'plane', point = [0, -2]", "name = 'low'");
  const auto rests_at = [&](const std::string& y, const std::string& keys) {
    return Scene(floors + one("position = [0, " + y + "]") + kFalls + affector("collide", keys))
        .at(9)
        .at(0)
        .position.y;
  };
  EXPECT_NEAR(rests_at("1", "colliders = 'low'"), -2, 1e-4);
  EXPECT_NEAR(rests_at("-1", ""), 0, 1e-4);
  EXPECT_NEAR(rests_at("-1", "one_sided = true"), -2, 1e-4);
  EXPECT_NEAR(rests_at("1", "one_sided = true"), 0, 1e-4);

  EXPECT_THAT(load_error(one("") + affector("collide", "")), HasSubstr("has no [[collider]]"));
  EXPECT_THAT(load_error(floors + one("") + affector("collide", "colliders = ['lowe']")),
              HasSubstr("did you mean 'low'"));
  EXPECT_THAT(load_error(floors + one("") + affector("collide", "") + affector("collide", "")),
              HasSubstr("an earlier collide"));
  EXPECT_THAT(load_error(floors + one("") + affector("collide", "on_hit = 'die'\nbounce = 1")),
              HasSubstr("has no effect"));
}

TEST(Collide, ManyStillSolidsActAsTheyDoOneByOne) {
  const std::string shapes[] = {
      "type = 'sphere', radius = 0.3",
      "type = 'box', size = [0.5, 0.2], angle = 20",
      "type = 'box', size = [0.4, 0.3, 0.5]",
      "type = 'capsule', from = [0, 0, -1], to = [0.2, 0, 1], radius = 0.2",
      "type = 'ring', radius = 0.35, inner_radius = 0.2",
      "type = 'polygon', points = [[-0.3, 0], [0.3, 0], [0, 0.3]]",
      "type = 'line', size = [0.6, 0.2]"};
  // A place that follows a param keeps a solid out of the tree.
  const auto field = [&](const std::string& offset, const std::string& keys) {
    std::string text = "[params]\nnothing = 0\n";
    for (int i = 0; i < 21; ++i) {
      text += collider(shapes[i % 7], "position = ['" + std::to_string(i * 2 % 5 - 2) + offset +
                                          "', " + std::to_string(i / 5 - 2) +
                                          "]\nangle = " + std::to_string(i * 50));
    }
    return Scene(text +
                 layer("bursts = [{ count = 600 }]\nshape = { type = 'box', size = [5, 5, 0.4] }\n"
                       "dimensions = 3\nspread = 180\nspeed = { min = 1, max = 3 }") +
                 (keys.empty() ? "" : affector("collide", keys)))
        .at(0.2);
  };
  const Particles free = field("", "");
  for (const std::string keys : {"radius = 0.04", "on_hit = 'stick'"}) {
    const Particles joined = field("", keys), apart = field(" + nothing", keys);
    ASSERT_EQ(joined.size(), 600u);
    int turned = 0;
    for (std::size_t i = 0; i < joined.size(); ++i) {
      EXPECT_THAT(joined[i].position, IsNear(apart[i].position, 2e-3)) << keys << ", " << i;
      turned += distance(joined[i].position, free[i].position) > 0.01;
    }
    EXPECT_GT(turned, 100);
  }
}

TEST(Collide, NeitherTheFrameRateNorSeekingChangesABit) {
  for (const std::string quota : {"", "\nquota = 900"}) {
    const std::string text =
        kFloor + collider("type = 'sphere', radius = 0.4", "position = ['sin(time)', 0.5]") +
        layer(
            "rate = 2500\nlife = { min = 0.5, max = 1 }\nposition = [0, 1]\nspread = 180\nspeed = "
            "3" +
            quota) +
        kFalls + affector("jitter", "strength = 9") + affector("collide", "friction = 0.2");
    const Particles sought = Scene(text).at(2.04);
    for (const int fps : {25, 100})
      EXPECT_EQ(difference(Scene(text).play(2.04, fps), sought), 0) << fps << quota;
  }
}

}  // namespace
}  // namespace virga::test
