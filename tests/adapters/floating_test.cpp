// What the liquid and an engine's bodies do to each other.
#include "harbour.hpp"

namespace virga::test {
namespace {

using liquid::Circle;

constexpr Vec2 kCrate{5 * kSpacing, 5 * kSpacing};

class Raft : public testing::TestWithParam<float> {};

TEST_P(Raft, FloatsAsArchimedesSays) {
  constexpr Vec2 kSize{40 * kSpacing, 15 * kSpacing};
  constexpr float kWidth = 2.8f, kDepth = 0.8f;
  const float density = GetParam();
  Harbour harbour;
  harbour.add_tank(kWidth);
  // It starts well away from where it belongs.
  const float under = density < 0.5f ? density + 0.2f : density - 0.2f;
  const int raft =
      harbour.add_crate({kWidth / 2, kDepth + (0.5f - under) * kSize.y}, kSize, density);
  harbour.flood(kWidth, kDepth);
  harbour.run(240);
  const float area = harbour.area();
  EXPECT_NEAR(harbour.mean(60, [&] { return submerged(harbour.pose(raft), kSize, area, kWidth); }),
              density, 0.07);
  EXPECT_NEAR(harbour.pose(raft).angle, 0, 2);
  EXPECT_LT(speed(harbour.game->motion(raft).velocity), 0.1);
}

INSTANTIATE_TEST_SUITE_P(Densities, Raft, testing::Values(0.1f, 0.3f, 0.5f, 0.7f, 0.9f));

TEST(Floating, ASmallLightCrateComesUpAndStays) {
  Harbour harbour;
  harbour.add_tank(1.6f);
  const int crate = harbour.add_crate({0.8f, 0.3f}, kCrate, 0.7f);
  harbour.flood(1.6f, 0.8f);
  harbour.run(300);
  const float area = harbour.area();
  EXPECT_NEAR(harbour.mean(60, [&] { return submerged(harbour.pose(crate), kCrate, area, 1.6f); }),
              0.7, 0.2);
}

TEST(Floating, ASmallHeavyCrateSinksToTheFloorAndRests) {
  Harbour harbour;
  harbour.add_tank(1.6f);
  const int crate = harbour.add_crate({0.8f, 1}, kCrate, 2);
  harbour.flood(1.6f, 0.8f);
  const std::size_t count = harbour.liquid.count();
  harbour.run(300);
  EXPECT_NEAR(harbour.pose(crate).position.y, kCrate.y / 2, 0.02);  // Box2D 2.4 keeps 0.015 off.
  EXPECT_LT(harbour.mean(60, [&] { return speed(harbour.game->motion(crate).velocity); }), 0.005);
  EXPECT_EQ(harbour.liquid.count(), count);
}

TEST(Floating, AHollowBoatOfHeavyStuffFloatsAndStaysDry) {
  constexpr Vec2 kHull{1.2f, 0.6f};
  constexpr float kWidth = 2.4f, kPlank = 0.08f, kDensity = 2;
  Harbour harbour;
  harbour.add_tank(kWidth);
  harbour.flood(kWidth, 0.6f);
  const int boat = harbour.game->add_body(Type::Dynamic, {{kWidth / 2, 0.92f}});
  harbour.add(boat, block(-0.6f, -0.3f, 0.6f, kPlank - 0.3f), kDensity);
  harbour.add(boat, block(-0.6f, kPlank - 0.3f, kPlank - 0.6f, 0.3f), kDensity);
  harbour.add(boat, block(0.6f - kPlank, kPlank - 0.3f, 0.6f, 0.3f), kDensity);
  const float weight = kDensity * kPlank * (kHull.x + 2 * (kHull.y - kPlank));
  harbour.run(300);
  const float area = harbour.area();
  EXPECT_NEAR(harbour.mean(60, [&] { return submerged(harbour.pose(boat), kHull, area, kWidth); }),
              weight / (kHull.x * kHull.y), 0.07);
  EXPECT_EQ(harbour.count(to_world(harbour.pose(boat), block(-0.56f, -0.26f, 0.56f, 0.3f))), 0);
}

TEST(Floating, ABodyFarFromItsOriginFloatsLikeAnyOther) {
  constexpr Vec2 kSize{0.8f, 0.32f};
  Harbour harbour;
  harbour.add_tank(1.6f);
  const int raft = harbour.game->add_body(Type::Dynamic, {{-1.2f, -0.3f}});
  harbour.add(raft, to_world({{2, 1}, 20}, block(kSize)), 0.5f);
  harbour.flood(1.6f, 0.6f);
  harbour.run(300);
  const liquid::Pose pose{to_world(harbour.pose(raft), {2, 1}), harbour.pose(raft).angle + 20};
  EXPECT_NEAR(pose.angle, 0, 4);
  EXPECT_NEAR(submerged(pose, kSize, harbour.area(), 1.6f), 0.5, 0.1);
}

TEST(Floating, ABodyThatMayNotTurnFloatsAskew) {
  constexpr Vec2 kSize{0.8f, 0.32f};
  Harbour harbour;
  harbour.add_tank(1.6f);
  const int raft = harbour.game->add_body(Type::Dynamic, {{0.8f, 0.8f}, 30});
  harbour.add(raft, block(kSize), 0.5f);
  harbour.game->fix_rotation(raft);
  harbour.flood(1.6f, 0.6f);
  harbour.run(240);
  EXPECT_NEAR(harbour.pose(raft).angle, 30, 0.1);
  EXPECT_NEAR(submerged(harbour.pose(raft), kSize, harbour.area(), 1.6f), 0.5, 0.1);
}

TEST(Floating, TheEngineMayHaveOtherUnits) {
  // Its lengths are 8 to a metre, and its water weighs 1000.
  constexpr float kMetre = 8;
  const auto play = [](float metre, float water) {
    Harbour harbour({.scale = 1 / metre, .water_density = water});
    harbour.add_tank(1.6f * metre, 0.5f * metre);
    const int raft = harbour.game->add_body(Type::Dynamic, {{0.8f * metre, 0.7f * metre}, 25});
    harbour.add(raft, block({0.8f * metre, 0.32f * metre}), 0.4f * water);
    harbour.flood(1.6f, 0.6f);
    harbour.run(20);
    return harbour.game->motion(raft);
  };
  const liquid::Motion plain = play(1, 1), scaled = play(kMetre, 1000);
  EXPECT_LT(plain.pose.angle, 20);
  EXPECT_NEAR(scaled.pose.angle, plain.pose.angle, 0.5);
  EXPECT_NEAR(scaled.pose.position.y / kMetre, plain.pose.position.y, 0.002);
  EXPECT_NEAR(scaled.velocity.y / kMetre, plain.velocity.y, 0.02);
}

TEST(Floating, TheEngineMayTakeSeveralStepsInATick) {
  constexpr Vec2 kSize{0.8f, 0.4f};
  Harbour harbour;
  harbour.add_tank(1.6f);
  const int raft = harbour.add_crate({0.8f, 0.7f}, kSize, 0.5f);
  harbour.flood(1.6f, 0.6f);
  for (int tick = 0; tick < 300; ++tick) {
    ASSERT_TRUE(harbour.link->push());
    harbour.liquid.step();
    for (int i = 0; i < 3; ++i) {
      harbour.link->pull();
      harbour.game->step(kTick / 3);
    }
  }
  EXPECT_NEAR(submerged(harbour.pose(raft), kSize, harbour.area(), 1.6f), 0.5, 0.07);
}

TEST(Floating, AHundredBodiesStayStableAndCrushNoParticle) {
  constexpr float kWidth = 4;
  Harbour harbour;
  harbour.add_tank(kWidth);
  harbour.flood(kWidth, 1.2f);
  const std::size_t count = harbour.liquid.count();
  for (int i = 0; i < 100; ++i) {
    const int row = i / 14;
    const Vec2 at{0.2f + 0.27f * (i % 14) + 0.05f * (row % 2), 1.4f + 0.27f * row};
    const int body = harbour.game->add_body(Type::Dynamic, {at, 7.0f * i});
    const liquid::Shape shape =
        i % 2 == 0 ? block({0.18f, 0.18f}) : liquid::Shape(Circle{{}, 0.1f});
    harbour.add(body, shape, i % 5 == 0 ? 2 : 0.5f);
  }
  harbour.run(480);
  EXPECT_EQ(harbour.liquid.count(), count);
  EXPECT_EQ(harbour.count(block(0, 0, kWidth, 2.5f)), count);
  double energy = 0, light_height = 0;
  for (int i = 0; i < 100; ++i) {
    const liquid::Motion motion = harbour.game->motion(i + 1);
    EXPECT_LT(motion.pose.position.y, 2.5);
    energy += std::pow(speed(motion.velocity), 2) / 100;
    if (i % 5 != 0) light_height += motion.pose.position.y / 80;
  }
  EXPECT_LT(std::sqrt(energy), 0.15);
  EXPECT_GT(light_height, 1.2);
}

/// Blades that reach 0.6 from its origin.
int add_wheel(const Harbour& harbour, Vec2 at, int pairs) {
  const int wheel = harbour.game->add_body(Type::Dynamic, {at});
  for (int i = 0; i < pairs; ++i) {
    harbour.add(wheel, to_world({{}, 180.0f * i / pairs}, block({1.2f, 0.08f})), 1);
  }
  return wheel;
}

class Wheel : public testing::TestWithParam<float> {};

TEST_P(Wheel, TurnsUnderATapAndStaysOnItsAxle) {
  const float side = GetParam();
  Harbour harbour;
  const int wheel = add_wheel(harbour, {0, 1}, 4);
  harbour.game->hinge(wheel, 0, 0);
  ASSERT_TRUE(harbour.liquid.add_tap(
      {.position = {0.42f * side, 2}, .velocity = {0, -2}, .rate = 250, .stuff = {.lifetime = 1}}));
  harbour.run(300);
  // Its blades can go no faster than the stream, which falls at 5 m/s, 0.42 from the axle.
  const double spin = harbour.mean(120, [&] { return harbour.game->motion(wheel).spin; });
  EXPECT_GT(-side * spin / kRadian, 3);
  EXPECT_LT(-side * spin / kRadian, 5 / 0.42);
  EXPECT_LT(speed({harbour.pose(wheel).position.x, harbour.pose(wheel).position.y - 1}), 0.01);
  EXPECT_LT(harbour.top_speed(), 20);
}

INSTANTIATE_TEST_SUITE_P(Sides, Wheel, testing::Values(-1.0f, 1.0f));

/// The mean spins of a motor's paddle under water, and of that water.
std::pair<double, double> stir(float torque) {
  Harbour harbour;
  harbour.add_tank(1.6f);
  const int paddle = add_wheel(harbour, {0.8f, 0.8f}, 1);
  harbour.game->hinge(paddle, 120, torque);
  harbour.flood(1.6f, 1.6f);
  const std::size_t count = harbour.liquid.count();
  harbour.run(60);
  const double spin = harbour.mean(60, [&] { return harbour.game->motion(paddle).spin; });
  EXPECT_EQ(harbour.count(block(0, 0, 1.6f, 2.5f)), count);
  EXPECT_LT(harbour.top_speed(), 5);
  return {spin, harbour.liquid.measure(Circle{{0.8f, 0.8f}, 0.6f})->spin};
}

TEST(Motor, AStrongOneStirsTheWater) {
  const auto [paddle, water] = stir(100);
  EXPECT_NEAR(paddle, 120, 2);
  EXPECT_GT(water, 40);
}

TEST(Motor, AWeakOneIsHeldBackByTheWater) {
  // In air it would reach its speed in a second. A plate's added inertia is pi / 8 * 0.6^4, or 4.4
  // times this one's own, which after 1.5 s leaves 33 degrees a second, less the drag.
  const auto [paddle, water] = stir(0.024f);
  EXPECT_GT(paddle, 0);
  EXPECT_LT(paddle, 33);
}

TEST(Kinematic, ALiftRaisesItsWater) {
  Harbour harbour;
  const int cup = harbour.game->add_body(Type::Kinematic, {});
  harbour.add(cup, liquid::Chain{{{0, 1}, {0, 0}, {1, 0}, {1, 1}}});
  harbour.flood(1, 0.4f);
  const std::size_t count = harbour.liquid.count();
  harbour.game->set_motion(cup, {.velocity = {0.3f, 1}, .spin = 5});
  harbour.run(120);
  EXPECT_NEAR(harbour.pose(cup).position.y, 2, 0.01);
  EXPECT_EQ(harbour.count(to_world(harbour.pose(cup), block(0, 0, 1, 1))), count);
}

TEST(Flood, WakesAndLiftsABallThatSleptDry) {
  Harbour harbour;
  harbour.add_tank(2);
  const int ball = harbour.game->add_body(Type::Dynamic, {{1.4f, 0.16f}});
  harbour.add(ball, Circle{{}, 0.16f}, 0.3f);
  harbour.run(90);
  ASSERT_FALSE(harbour.game->awake(ball));
  harbour.flood(0.8f, 1.2f);
  harbour.run(5);
  EXPECT_FALSE(harbour.game->awake(ball));
  EXPECT_GT(harbour.mean(300, [&] { return harbour.pose(ball).position.y; }), 0.4);
  EXPECT_LT(harbour.pose(ball).position.y, 0.9);
}

class Sleep : public testing::Test {
 protected:
  static constexpr Vec2 kSize{0.6f, 0.32f};
  static constexpr float kWidth = 1.6f;

  void SetUp() override {
    harbour.add_tank(kWidth);
    crate = harbour.add_crate({0.8f, 0.62f}, kSize, 0.5f);
    harbour.flood(kWidth, 0.6f);
    harbour.run(10);
    for (int i = 0; i < 1200 && !asleep(); ++i) harbour.tick();
    ASSERT_TRUE(asleep());
  }

  [[nodiscard]] bool asleep() const {
    return harbour.liquid.statistics().awake == 0 && !harbour.game->awake(crate);
  }

  Harbour harbour;
  int crate = 0;
};

TEST_F(Sleep, ACrateAndItsPoolStayAsleepAndAfloat) {
  const liquid::Pose pose = harbour.pose(crate);
  EXPECT_EQ(harbour.mean(600, [&] { return asleep() ? 0 : 1; }), 0);
  EXPECT_EQ(harbour.pose(crate), pose);
  EXPECT_NEAR(submerged(pose, kSize, harbour.area(), kWidth), 0.5, 0.1);
}

TEST_F(Sleep, AWaveWakesTheCrate) {
  ASSERT_TRUE(harbour.liquid.set_velocity(block(0, 0.2f, 0.3f, 0.7f), {0, 2}));
  harbour.run(15);
  EXPECT_TRUE(harbour.game->awake(crate));
  EXPECT_GT(harbour.mean(30, [&] { return speed(harbour.game->motion(crate).velocity); }), 0.02);
}

TEST_F(Sleep, AShoveWakesThePool) {
  harbour.game->set_motion(crate, {.pose = harbour.pose(crate), .velocity = {0, -1}});
  harbour.run(3);
  EXPECT_GT(harbour.liquid.statistics().awake, 0);
  harbour.run(240);
  EXPECT_NEAR(submerged(harbour.pose(crate), kSize, harbour.area(), kWidth), 0.5, 0.1);
}

TEST_F(Sleep, TheCrateFallsWhenItsWaterVanishes) {
  ASSERT_TRUE(harbour.liquid.remove({}));
  harbour.run(90);
  EXPECT_NEAR(harbour.pose(crate).position.y, kSize.y / 2, 0.02);
}

}  // namespace
}  // namespace virga::test
