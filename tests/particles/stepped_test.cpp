// Layers whose forces have no closed form.
#include "support/scene.hpp"

namespace virga::test {
namespace {

using testing::HasSubstr;

std::string pushed(const std::string& force) {
  return layer("bursts = [{ count = 1 }]\nlife = 100\nposition = [1, 0]\nspeed = 2") +
         affector("force", "acceleration = '" + force + "'");
}

TEST(Stepped, OnlyWhereItMustBeAndSaysWhy) {
  const auto why = [](const std::string& force, const std::string& drag = "0") {
    return Scene("[params]\nk = 1" + pushed(force) + affector("drag", "rate = '" + drag + "'"))
        .info()
        .why_stepped;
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
  Scene scene(pushed("-4 * position"));
  for (const double t : {0.004, 1.0, 2.345}) {
    EXPECT_THAT(scene.at(t).at(0).position, IsNear(vec(std::cos(2 * t), std::sin(2 * t)), 1e-3));
  }
  EXPECT_NEAR(distance(scene.at(99).at(0).position), 1, 1e-3);
}

TEST(Stepped, QuadraticDragAndAnAgingForceFollowTheirSolutions) {
  const Particle p = Scene(pushed("-velocity * length(velocity) + vec3(0)")).at(2).at(0);
  EXPECT_NEAR(p.position.y, std::log(1 + 2 * 2.0), 1e-3);
  EXPECT_NEAR(p.velocity.y, 2 / (1 + 2 * 2.0), 1e-3);
  EXPECT_NEAR(Scene(pushed("vec2(6 * age, 0)")).at(2).at(0).position.x, 1 + 8, 1e-3);
}

// The exact distance is ln(1 + 10 v) / 10. A step cannot follow the first milliseconds of a fast
// one.
TEST(Stepped, AStrongDragBySpeedStopsWhateverTheSpeed) {
  for (const auto& [speed, most] : {std::pair{20, 0.65}, {200, 2.5}, {2000, 20.0}}) {
    Scene scene(layer("bursts = [{ count = 1 }]\nlife = 9\nspeed = " + std::to_string(speed)) +
                affector("drag", "rate = '10 * length(velocity)'"));
    const Particle particle = scene.at(1)[0];
    EXPECT_NEAR(particle.velocity.y, 0.1, 0.015);
    EXPECT_GT(particle.position.y, std::log(1 + 10 * speed) / 10 - 0.01);
    EXPECT_LT(particle.position.y, most);
  }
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
  Scene scene(pushed("-4 * position"));
  Vec3 before = scene.at(1).at(0).position;
  for (int frame = 0; frame < 50; ++frame) {
    const Vec3 after = scene.play(0.001, 1000).at(0).position;
    EXPECT_NEAR(distance(before, after), 0.002, 2e-5);
    before = after;
  }
}

std::string crowd(const std::string& keys) {
  return layer("bursts = [{ count = 4000 }]\nlife = 100\n" + keys);
}

TEST(Stepped, JitterIsARandomWalkOfTheVelocity) {
  // Each kick is uniform within strength / 60, and so has a third of that squared as its variance.
  const auto variance = [](const std::string& keys) {
    const Particles all = Scene(crowd("") + affector("jitter", "strength = 60\n" + keys)).at(1);
    EXPECT_NEAR(mean(all, [](const Particle& p) { return p.velocity.x * p.velocity.y; }), 0, 1);
    return mean(all, [](const Particle& p) { return p.velocity.z * p.velocity.z; });
  };
  EXPECT_NEAR(variance(""), 20, 1);
  EXPECT_NEAR(variance("chance = 0.25"), 5, 0.3);
  const Particles turned = Scene(crowd("speed = 3\ndimensions = 2") +
                                 affector("jitter", "strength = 60\nkeep_speed = true"))
                               .at(1);
  EXPECT_NEAR(
      mean(turned, [](const Particle& p) { return std::hypot(p.velocity.x, p.velocity.y); }), 3,
      1e-4);
  EXPECT_LT(mean(turned, [](const Particle& p) { return p.velocity.y; }), 2);
}

std::string drifter(const std::string& type, const std::string& keys) {
  return pushed("vec2(0)") + affector(type, keys);
}

TEST(Stepped, FieldsFollowTheirLaws) {
  // At radius 1 and speed 2, a circle needs a pull of 4; Kepler's ellipse keeps its energy.
  EXPECT_THAT(Scene(drifter("attract", "strength = 4")).at(2).at(0).position,
              IsNear(vec(std::cos(4), std::sin(4)), 2e-3));
  const Particle planet = Scene(drifter("attract", "strength = 3\nfalloff = 2")).at(4).at(0);
  EXPECT_NEAR(std::pow(distance(planet.velocity), 2) / 2 - 3 / distance(planet.position), -1, 2e-3);
  EXPECT_THAT(Scene(drifter("attract", "strength = -9\nradius = 0.9")).at(1).at(0).position,
              IsNear(vec(1, 2), 1e-5));
  const Particle whirled = Scene(drifter("vortex", "strength = 5\npull = 2")).at(0.01).at(0);
  EXPECT_THAT(whirled.velocity, IsNear(vec(-0.02, 2, -0.05), 1e-5));
  // Half a second in the wind.
  const std::string gust = "acceleration = [0, 0, 6]\nshape = { type = ";
  for (const std::string shape : {"'box', center = [0, 1.5], size = [9, 1] }",
                                  "'polygon', points = [[0, 1], [9, 1], [9, 2], [0, 2]] }"}) {
    EXPECT_THAT(Scene(drifter("wind", gust + shape)).at(2).at(0).velocity,
                IsNear(vec(0, 2, 3), 1e-4));
  }
  Scene capped(pushed("vec2(0, 50)") + affector("limit", "speed = 3"));
  EXPECT_NEAR(capped.at(1.004).at(0).velocity.y, 3, 1e-5);
  EXPECT_NEAR(capped.at(3).at(0).position.y, 9, 0.02);
}

TEST(Stepped, AFieldMovesWithItsInstance) {
  Scene scene(layer("bursts = [{ count = 1 }]\nlife = 99") +
              affector("attract", "strength = 9\ncore = 1") + affector("drag", "rate = 6"));
  scene.play(0.1);
  must(scene.world.move(scene.id, {{2, 1, 0}}));
  EXPECT_THAT(scene.play(8).at(0).position, IsNear(vec(2, 1), 1e-3));
}

TEST(Stepped, TurbulenceHasItsStrengthAndNoDivergence) {
  const std::string stirred = affector("turbulence", "strength = 3\nscale = 2\noctaves = 2");
  const auto at = [&](const std::string& offset) {
    return Scene(crowd("position = " + offset + "\nshape = { type = 'box', size = 40 }") + stirred)
        .at(0.01);
  };
  const Particles here = at("[0, 0, 0]"), x = at("[0.01, 0, 0]"), y = at("[0, 0.01, 0]"),
                  z = at("[0, 0, 0.01]");
  EXPECT_NEAR(
      std::sqrt(mean(here, [](const Particle& p) { return std::pow(distance(p.velocity), 2); })),
      0.03, 0.002);
  double divergence = 0, shear = 0;
  for (std::size_t i = 0; i < here.size(); ++i) {
    const Vec3 v = here[i].velocity;
    divergence += std::abs(x[i].velocity.x - v.x + y[i].velocity.y - v.y + z[i].velocity.z - v.z);
    shear += std::abs(x[i].velocity.y - v.y);
  }
  EXPECT_LT(divergence, shear / 25);
}

TEST(Stepped, KillEndsLivesForGood) {
  const std::pair<std::string, double> cases[] = {
      {"shape = { type = 'box', center = [1, 1.01], size = [1, 0.001] }", 0.505},
      {"shape = { type = 'line', center = [1, 1.01] }", 0.505},
      {"shape = { type = 'circle', center = [1, 0], radius = 1.01 }\noutside = true", 0.505},
      {"when = 'abs(position.y - 1) < 0.01'", 0.499}};
  for (const auto& [keys, time] : cases) {
    Scene scene(drifter("kill", keys));
    EXPECT_EQ(scene.at(time - 0.002).size(), 1u) << keys;
    EXPECT_EQ(scene.at(time + 0.002).size(), 0u) << keys;
    EXPECT_EQ(scene.at(3).size(), 0u) << keys;
  }
  EXPECT_THAT(load_error(drifter("kill", "")), HasSubstr("or 'when' is needed"));
  EXPECT_THAT(load_error(drifter("wind", "acceleration = [1, 0]\nshape = { type = 'line' }")),
              HasSubstr("must have an inside"));
}

}  // namespace
}  // namespace virga::test
