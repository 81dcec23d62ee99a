// Layers whose forces have no closed form.
#include "support/scene.hpp"

namespace virga::test {
namespace {

using testing::HasSubstr;

std::string lone(const std::string& force) {
  return layer("bursts = [{ count = 1 }]\nlife = 100\nposition = [1, 0]\nspeed = 2") +
         affector("force", "acceleration = '" + force + "'");
}

TEST(Stepped, OnlyWhereItMustBeAndSaysWhy) {
  const auto why = [](const std::string& force, const std::string& drag = "0") {
    return Scene("[params]\nk = 1" + lone(force) + affector("drag", "rate = '" + drag + "'"))
        .info()
        .why_cpu;
  };
  EXPECT_EQ(why("vec2(k + random(), sin(time))", "k"), "");
  EXPECT_EQ(why("vec2(random(birth), life)", "random()"), "");
  EXPECT_THAT(why("-position"), HasSubstr("a force reads position or velocity"));
  EXPECT_THAT(why("vec2(0)", "length(velocity)"), HasSubstr("drag reads position or velocity"));
  EXPECT_THAT(why("vec2(age)"), HasSubstr("changes with age"));
  EXPECT_THAT(why("vec2(k * random())"), HasSubstr("multiplies a param"));
  EXPECT_THAT(why("vec2(k)", "random()"), HasSubstr("drag differs between particles"));
}

TEST(Stepped, ASpringKeepsItsOrbit) {
  Scene scene(lone("-4 * position"));
  for (const double t : {0.004, 1.0, 2.345}) {
    EXPECT_THAT(scene.at(t).at(0).position, IsNear(vec(std::cos(2 * t), std::sin(2 * t)), 1e-3));
  }
  EXPECT_NEAR(distance(scene.at(99).at(0).position), 1, 1e-3);
}

TEST(Stepped, QuadraticDragAndAnAgingForceFollowTheirSolutions) {
  const Particle p = Scene(lone("-velocity * length(velocity) + vec3(0)")).at(2).at(0);
  EXPECT_NEAR(p.position.y, std::log(1 + 2 * 2.0), 1e-3);
  EXPECT_NEAR(p.velocity.y, 2 / (1 + 2 * 2.0), 1e-3);
  EXPECT_NEAR(Scene(lone("vec2(6 * age, 0)")).at(2).at(0).position.x, 1 + 8, 1e-3);
}

TEST(Stepped, AgreesWithTheClosedFormWhereThereIsOne) {
  for (const std::string keys : {"rate = 77", "rate = 500\nquota = 40",
                                 "bursts = [{ time = 0.01, count = 9 }]\nrepeat = 0.3"}) {
    const std::string text =
        "[params]\nwind = 1" +
        layer(keys + "\nlife = { min = 0.2, max = 1 }\nspread = 50\nspeed = 3") +
        affector("force", "acceleration = ['wind', -5]") + affector("drag", "rate = 0.8");
    const auto play = [](Scene scene) {
      scene.play(2);
      must(scene.world.set(scene.id, "wind", -6.0f));
      must(scene.world.burst(scene.id, 5));
      return scene.play(0.31, 100);
    };
    Scene stepped(text + affector("force", "acceleration = '1e-20 * position'"));
    ASSERT_TRUE(stepped.info().stepped);
    EXPECT_LE(difference(play(std::move(stepped)), play(Scene(text))), 1e-4) << keys;
  }
}

TEST(Stepped, SlowMotionIsSmooth) {
  Scene scene(lone("-4 * position"));
  Vec3 before = scene.at(1).at(0).position;
  for (int frame = 0; frame < 50; ++frame) {
    const Vec3 after = scene.play(0.001, 1000).at(0).position;
    EXPECT_NEAR(distance(before, after), 0.002, 2e-5);
    before = after;
  }
}

}  // namespace
}  // namespace virga::test
