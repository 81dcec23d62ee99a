// Each affector against its formula.
#include <numbers>

#include "support/scene.hpp"

namespace virga::test {
namespace {

constexpr double kPi = std::numbers::pi;

/// One particle, born at time 0 at (1, 2, 3), flying along x at 2.
std::string lone(const std::string& affectors, const std::string& keys = "") {
  return layer(
             "bursts = [{ count = 1 }]\nlife = 4\nposition = [1, 2, 3]\ndirection = [5, 0]\nspeed "
             "= 2\n" +
             keys) +
         affectors;
}

Particle at(double time, const std::string& text) { return Scene(text).at(time).at(0); }

TEST(Formulas, TheFountain) {
  Scene scene(gallery_file("fountain"));
  const auto born = by_id(scene.at(1));
  const Particles later = scene.at(2.4);
  EXPECT_NEAR(static_cast<double>(later.size()), 5000 * (1.5 + 0.9 - 0.9 * 0.9 / 2), 100);
  for (const Particle& p : later) {
    const double t = p.age;
    ASSERT_NEAR(t, 2.4 - static_cast<double>(p.id) / 5000, 1e-6);
    const Vec3 v = vec(p.velocity.x, p.velocity.y + 9.8 * t, p.velocity.z);
    ASSERT_THAT(p.position, IsNear(vec(v.x * t, v.y * t - 4.9 * t * t, v.z * t), 2e-5));
    ASSERT_TRUE(distance(v) > 3.9999 && distance(v) < 6.0001);
    ASSERT_GE(v.y / distance(v), std::cos(20 * kPi / 180) - 1e-6);
    ASSERT_NEAR(p.size.x, 0.1 + 0.05 * t, 1e-6);
    ASSERT_NEAR(p.color.a, 1 - 0.4 * t, 1e-6);
    ASSERT_NEAR((p.color.r * 255 - 0x30) / (0xa0 - 0x30), (p.color.g * 255 - 0x70) / (0xe0 - 0x70),
                1e-5);
    if (const auto then = born.find({0, p.id}); then != born.end()) {
      ASSERT_NEAR(p.rotation * then->second.age, then->second.rotation * t, 1e-3);
    }
  }
}

TEST(Formulas, DragIsSolvedWithForce) {
  for (const double k : {1e-4, 0.3, 0.5, 2.0, 400.0}) {
    const double t = 2;
    const double gone = -std::expm1(-k * t);
    const Particle p = at(t, lone(affector("drag", "rate = " + std::to_string(k)) +
                                  affector("force", "acceleration = [0, -4]") +
                                  affector("force", "acceleration = [0, -6]")));
    EXPECT_THAT(p.position, IsNear(vec(1 + 2 * gone / k, 2 - 10 * (t - gone / k) / k, 3), 1e-5))
        << k;
    EXPECT_THAT(p.velocity, IsNear(vec(2 * (1 - gone), -10 * gone / k), 1e-5)) << k;
  }
}

TEST(Formulas, FadeClamps) {
  const Particle p =
      at(2, lone(affector("fade", "rate = [0.1, 1, -1]"), "color = [0.5, 0.5, 0.5, 0.8]"));
  EXPECT_EQ(p.color, (Color{0.7f, 1, 0, 0.8f}));
}

TEST(Formulas, IntensityPassesTheClamp) {
  EXPECT_EQ(at(0, lone("", "color = [1, 0.5, 0, 0.5]\nintensity = 8")).color,
            (Color{8, 4, 0, 0.5f}));
}

TEST(Formulas, ScaleEndsBothSidesTogether) {
  const std::string text = lone(affector("scale", "rate = -0.5"), "size = [1, 3]");
  EXPECT_EQ(at(1, text).size, (Vec2{0.5f, 2.5f}));
  EXPECT_EQ(at(2.5, text).size, (Vec2{0, 0}));
}

TEST(Formulas, StopsAreHeldOutsideAndMayJump) {
  Scene scene(
      lone(affector("size_over_life", "stops = [[0.25, 1], [0.5, [3, 5]], [0.5, 10], [0.75, 0]]") +
               affector("color_over_life", "stops = [[0, '#ffffff'], [1, [0, 1, 0, 0]]]"),
           "size = 2\ncolor = [0.5, 1, 1]"));
  EXPECT_EQ(scene.at(0.5).at(0).size, (Vec2{2, 2}));
  EXPECT_EQ(scene.at(1.5).at(0).size, (Vec2{4, 6}));
  EXPECT_EQ(scene.at(2.5).at(0).size, (Vec2{10, 10}));
  EXPECT_EQ(scene.at(3.5).at(0).size, (Vec2{0, 0}));
  EXPECT_EQ(scene.at(1).at(0).color, (Color{0.375f, 1, 0.75f, 0.75f}));
}

TEST(Formulas, AnImageGivesTheGradient) {
  Effect effect = must(parse_effect(lone(affector("color_over_life", "image = 'ramp'"))));
  effect.images["ramp"] = {3, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 0}};
  effect.images["ramp"].rgba.resize(24, 99);
  Scene scene(effect);
  EXPECT_EQ(scene.at(1).at(0).color, (Color{0.5f, 0.5f, 0, 1}));
  EXPECT_EQ(scene.at(3.5).at(0).color, (Color{0, 0.25f, 0.75f, 0.25f}));
}

TEST(Formulas, AffectorsApplyInOrder) {
  const std::string grow = affector("scale", "rate = 1");
  const std::string twice = affector("set", "size = '2 * size'\nrotation = 'size.x + rotation'");
  const std::string turn = affector("spin", "speed = 30");
  EXPECT_EQ(at(2, lone(grow + twice, "size = 1")).size.x, 6);
  EXPECT_EQ(at(2, lone(twice + grow, "size = 1")).size.x, 4);
  EXPECT_EQ(at(2, lone(turn + twice, "size = 1\nrotation = 5")).rotation, 66);
}

TEST(Formulas, OrbitTurnsAboutItsAxis) {
  const Particle p = at(1, lone(affector("orbit", "speed = 90")));
  EXPECT_THAT(p.position, IsNear(vec(1, 2, 1), 1e-5));
  EXPECT_THAT(p.velocity, IsNear(vec(-kPi, 0, -2), 1e-5));
  const Particle flat =
      at(1, lone(affector("orbit", "speed = 90\ncenter = [0, 0]"), "dimensions = 2"));
  EXPECT_THAT(flat.position, IsNear(vec(-2, 3, 3), 1e-5));
}

TEST(Formulas, VelocityIsThatOfThePath) {
  Scene scene(
      lone(affector("force", "acceleration = [0, -3]") + affector("drag", "rate = 0.7") +
           affector("wander", "strength = 0.5\nfrequency = 1.5") + affector("orbit", "speed = 70") +
           affector("set", "position = 'position + vec3(progress * sin(3 * time), 0, 0)'")));
  for (const double t : {0.3, 1.1, 2.9}) {
    const Vec3 a = scene.at(t - 0.005).at(0).position;
    const Vec3 b = scene.at(t + 0.005).at(0).position;
    EXPECT_THAT(scene.at(t).at(0).velocity,
                IsNear(vec((b.x - a.x) * 100, (b.y - a.y) * 100, (b.z - a.z) * 100), 5e-3));
  }
}

TEST(Formulas, WanderStartsAtBirthAndKeepsWithinItsStrength) {
  Scene scene(layer("bursts = [{ count = 2000 }]\nlife = 9") +
              affector("wander", "strength = [1, 2]"));
  for (const Particle& p : scene.at(0)) ASSERT_EQ(p.position, Vec3{});
  const Particles all = scene.at(3);
  EXPECT_LT(unevenness(all, [](const Particle& p) { return (p.position.x + 1) / 2; }), 0.04);
  for (const Particle& p : all) ASSERT_TRUE(std::abs(p.position.y) <= 2 && p.position.z == 0);
}

TEST(Formulas, StretchAddsTravelToTheHeight) {
  EXPECT_EQ(at(1, lone("", "size = 1\nfacing = 'velocity'\nstretch = 0.25")).size, (Vec2{1, 1.5f}));
}

TEST(Formulas, FlipbookCells) {
  const auto cell = [](const std::string& keys, double time) {
    Scene scene(lone(affector("flipbook", "columns = 4\nrows = 2\n" + keys)));
    scene.at(time);
    const DrawList& list = scene.world.draw_list(Camera::flat({}, 100, 1));
    return scene.world.evaluate(list.batches[0]).get(Sprites::Frame, 0);
  };
  EXPECT_EQ(cell("", 0), 0);
  EXPECT_EQ(cell("", 3.99), 7);
  EXPECT_EQ(cell("frames = 6\nduration = 1", 2.55), 3);
  EXPECT_EQ(cell("frames = 6\nduration = 1\nfirst = 4.5", 2.55), 1);
  EXPECT_EQ(cell("duration = 0\nfirst = 5", 3), 5);
}

TEST(Formulas, NothingInfiniteComesOut) {
  const std::string zero = "[params]\nzero = 0";
  EXPECT_EQ(
      at(0, zero + lone(affector("set", "size = ['1 + 1 / zero', '1 + mod(3, zero) + 2 / age']")))
          .size,
      (Vec2{1, 1}));
  EXPECT_TRUE(Scene(zero + layer("bursts = [{ count = 'abs(zero / zero)' }]")).read().empty());
  Scene unstable(lone(affector("force", "acceleration = '-1e6 * position'")));
  EXPECT_EQ(unstable.at(0).size(), 1u);
  EXPECT_TRUE(unstable.at(2).empty());
}

TEST(Names, TimeIsTheBirthsInBirthKeysAndThePresentInLiveOnes) {
  Scene scene(layer("rate = 4\nsize = ['time', 'id']") +
              affector("set", "position = ['time', 'birth', 'age + life + progress']"));
  const Particle p = scene.at(10.125).at(0);
  EXPECT_EQ(p.size, (Vec2{9.25f, 37}));
  EXPECT_EQ(p.position, (Vec3{10.125f, 9.25f, 2.75f}));
}

TEST(Names, TheAuthorsWinAndVarsAreShared) {
  const Particles all =
      Scene("[params]\nage = 7" +
            layer("bursts = [{ count = 500 }]\nrotation = 'age + time'\nsize = 'big'\n"
                  "speed = '2 * big'\nvars = { big = { min = 0, max = 1 }, time = 1 }"))
          .read();
  for (const Particle& p : all) ASSERT_TRUE(p.rotation == 8 && p.velocity.y == 2 * p.size.x);
  EXPECT_LT(unevenness(all, [](const Particle& p) { return p.size.x; }), 0.08);
}

TEST(Names, TheEffectsVarsServeEveryLayer) {
  const Particles all =
      Scene("[vars]\nbase = 2\nwide = 'base * 3'" + layer("rate = 1\nsize = 'wide'") +
            layer("rate = 1\nsize = 'wide'\nvars = { base = 5 }"))
          .read();
  EXPECT_EQ(all.at(0).size.x, 6);
  EXPECT_EQ(all.at(1).size.x, 15);
}

TEST(Names, RandomOfAValueIsSharedByLayersButNotByInstances) {
  const std::string keys =
      "bursts = [{ count = 3 }]\nrepeat = 1\nlife = 1.5\nrotation = 'random(time)'";
  const Particles all = Scene(layer(keys) + layer(keys)).at(7.25);
  ASSERT_EQ(all.size(), 12u);
  EXPECT_NE(all[0].rotation, all[3].rotation);
  for (std::size_t i = 0; i < 12; ++i) EXPECT_EQ(all[i].rotation, all[i % 6 / 3 * 3].rotation);
  EXPECT_NE(Scene(layer(keys), {}, {.seed = 5}).at(7.25).at(0).rotation, all[0].rotation);
}

TEST(Draws, SurviveEditsToOtherKeysAndLayers) {
  const std::string keys =
      "name = 'a'\nrate = 50\nspread = 30\nspeed = { min = 1, max = 2 }\nlife = { min = 1, max = 2 "
      "}\n";
  const std::string turn = affector("spin", "speed = { min = 0, max = 9 }");
  const Particles before = Scene(layer(keys) + turn).at(3);
  const Particles after =
      Scene(layer("name = 'new'") + layer("size = 'random()'\nquota = 999\n" + keys) +
            affector("fade", "rate = ['-random()', 0, 0]") + turn)
          .at(3);
  ASSERT_EQ(before.size(), after.size());
  for (std::size_t i = 0; i < before.size(); ++i) {
    ASSERT_TRUE(before[i].position == after[i].position && before[i].rotation == after[i].rotation);
  }
}

}  // namespace
}  // namespace virga::test
