// No particle passes a wall, and nothing is felt through one.
#include "flow_support.hpp"

namespace virga::liquid::test {
namespace {

constexpr float kTwentyRadians = 20 * 180 / std::numbers::pi_v<float>;

/// How far from the origin the scene is.
class Walls : public testing::TestWithParam<float> {
 protected:
  const float at_ = GetParam();
  const Vec2 center_{at_, -at_};
  Liquid liquid_ = wakeful();

  /// Runs, and expects every particle to be inside at every tick.
  template <class Inside>
  void expect_held(int ticks, const Inside& inside) {
    const auto made = static_cast<std::ptrdiff_t>(liquid_.count());
    ASSERT_GT(made, 300);
    for (int tick = 0; tick < ticks; ++tick) {
      liquid_.step();
      ASSERT_EQ(count_where(liquid_, inside), made) << "at tick " << tick;
    }
  }
};
INSTANTIATE_TEST_SUITE_P(NearAndFar, Walls, testing::Values(0.0f, 10000.0f));

TEST_P(Walls, HoldAJetOfFiftyMetresASecondInASharpCorner) {
  must(liquid_.add_solid(
      Chain{{center_ + Vec2{-1, -0.5f}, center_ + Vec2{2, 0}, center_ + Vec2{-1, 0.5f}}, true}));
  must(liquid_.fill(Circle{center_ + Vec2{-0.6f, 0.1f}, 0.25f}, of(Water, {50, 0})));
  expect_held(90, [&](Vec2 p) {
    p = p - center_;
    return p.x > -1 && std::abs(p.y) < (2 - p.x) / 6;
  });
}

TEST_P(Walls, HoldLiquidInABoxThatTurnsAtTwentyRadiansASecond) {
  const BodyId drum = must(liquid_.add_body({.motion = {{center_}, {}, kTwentyRadians}}));
  must(liquid_.add_solid(walls(-0.5f, -0.5f, 0.5f, 0.5f), {.body = drum}));
  must(liquid_.fill(Rectangle{center_ + Vec2{0, -0.3f}, {1, 0.4f}}));
  expect_held(150, [&](Vec2 p) {
    p = in_frame(must(liquid_.motion(drum)).pose, p);
    return std::max(std::abs(p.x), std::abs(p.y)) < 0.5f;
  });
}

TEST_P(Walls, APaddleThatSpansItsDrumKeepsOneHalfDry) {
  const BodyId paddle = must(liquid_.add_body({.motion = {{center_}, {}, kTwentyRadians}}));
  must(liquid_.add_solid(Circle{center_, 0.6f, 0.5f}));
  must(liquid_.add_solid(Chain{{{-0.55f, 0}, {0.55f, 0}}}, {.body = paddle}));
  must(liquid_.fill(Rectangle{center_ + Vec2{0, -0.18f}, {0.6f, 0.32f}}));
  expect_held(150, [&](Vec2 p) {
    p = in_frame(must(liquid_.motion(paddle)).pose, p);
    return p.y < 0 && length(p) < 0.505f;
  });
}

TEST_P(Walls, AThinSlantedDikeHoldsTwoLevelsAtRest) {
  const auto place = [&](std::vector<Vec2> points) {
    for (Vec2& point : points) point = point + center_;
    return points;
  };
  must(liquid_.add_solid(Chain{place({{0, 2}, {0, 0}, {1.6f, 0}, {1.6f, 2}})}));
  must(liquid_.add_solid(Chain{place({{0.6f, 0}, {1, 1.6f}})}));
  const Made high =
      must(liquid_.fill(Polygon{place({{0, 0}, {0.6f, 0}, {0.9f, 1.2f}, {0, 1.2f}})}));
  must(liquid_.fill(Polygon{place({{0.6f, 0}, {1.6f, 0}, {1.6f, 0.4f}, {0.7f, 0.4f}})}));
  const float height = must(liquid_.measure()).center.y;
  run(liquid_, 300);
  const auto beyond = [&](Vec2 p) { return (p.x - center_.x) - 0.6f - (p.y - center_.y) / 4; };
  EXPECT_EQ(count_where(liquid_, [&](Vec2 p) { return beyond(p) < 0; }), high.count);
  EXPECT_NEAR(must(liquid_.measure()).center.y, height, 0.006);
  EXPECT_LT(rms_speed(liquid_), 0.02);
  // Both sides are wet right up to it: 60 and 20 spacings of it.
  EXPECT_NEAR(count_where(liquid_, [&](Vec2 p) { return std::abs(beyond(p)) < kFine; }), 80, 16);
}

TEST(Wall, ADrumThatSpinsFastDoesNotPressItsLiquidFlat) {
  Liquid liquid = wakeful();
  const BodyId drum = must(liquid.add_body({.motion = {.spin = kTwentyRadians}}));
  must(liquid.add_solid(walls(-0.4f, -0.4f, 0.4f, 0.4f), {.body = drum}));
  must(liquid.fill(box(-0.4f, -0.4f, 0.4f, 0)));
  run(liquid, 240);
  // Half of a square of side a, outside a disc, has a mean squared radius of a^2 (1/3 - 1/4 pi).
  double sum = 0;
  for (const Vec2 point : liquid.positions()) sum += dot(point, point);
  const double most = 0.64 * (1 / 3.0 - 0.25 / std::numbers::pi);
  EXPECT_LT(sum / static_cast<double>(liquid.count()), 1.1 * most);
}

TEST(Wall, AHostThatShakesABoxSpillsNothing) {
  Dice dice;
  Liquid liquid = wakeful();
  const BodyId cup = must(liquid.add_body());
  must(liquid.add_solid(walls(-0.3f, -0.3f, 0.3f, 0.3f), {.body = cup}));
  const Made made = must(liquid.fill(box(-0.3f, -0.3f, 0.3f, 0)));
  for (int tick = 0; tick < 200; ++tick) {
    const Pose pose{dice.within(0.15), dice.between(-10, 10)};
    must(liquid.move(cup, pose));
    liquid.step();
    ASSERT_EQ(count_where(liquid,
                          [&](Vec2 p) {
                            p = in_frame(pose, p);
                            return std::max(std::abs(p.x), std::abs(p.y)) < 0.3f;
                          }),
              made.count);
  }
}

TEST(Wall, AGrateHoldsSandAndLetsWaterThrough) {
  Liquid liquid = wakeful();
  must(liquid.add_solid(walls(0, 0, 1, 2)));
  must(liquid.add_solid(Chain{{{0, 0.5f}, {1, 0.5f}}}, {.passes = Water}));
  const Made sand = must(liquid.fill(box(0, 0.5f, 0.3f, 0.7f), of(Sand)));
  const Made water = must(liquid.fill(box(0.6f, 0.6f, 1, 1.2f)));
  run(liquid, 180);
  EXPECT_EQ(count(liquid, Selection(box(0, 0.5f, 1, 2)).of(Sand)), sand.count);
  EXPECT_GT(count(liquid, box(0, 0, 1, 0.5f)), 0.85 * water.count);
}

TEST(Wall, ReportsADropThatHitsItButNotOneThatRests) {
  Liquid liquid = wakeful();
  const SolidId floor = must(liquid.add_solid(Chain{{{-1, 0}, {1, 0}}}, {.report = true}));
  const ParticleId id = drop(liquid, {0.25f, 1.25f});
  must(liquid.advance(2));
  ASSERT_EQ(liquid.events().contacts.size(), 1);
  const ContactEvent contact = liquid.events().contacts[0];
  EXPECT_EQ(contact.particle, id);
  EXPECT_EQ(contact.solid, floor);
  EXPECT_THAT(contact.point, is_near({0.25f, 0}, 1e-4));
  EXPECT_THAT(contact.normal, is_near({0, 1}, 1e-4));
  EXPECT_NEAR(contact.speed, 5, 0.1);
}

TEST(Wall, APressThatCrushesLiquidGivesACalmResult) {
  for (const float gap : {0.0f, 0.04f}) {
    Liquid liquid = wakeful();
    must(liquid.add_solid(walls(0, 0, 1, 2)));
    const Made made = must(liquid.fill(box(0, 0, 1, 0.4f)));
    const BodyId press = must(liquid.add_body({.motion = {.pose = {{0.5f, 0.7f}}}}));
    must(liquid.add_solid(Rectangle{{}, {1 - 2 * gap, 0.4f}}, {.body = press}));
    for (int tick = 0; tick < 300; ++tick) {
      must(liquid.move(press, {{0.5f, std::max(0.7f - static_cast<float>(tick) / 60, 0.2f)}}));
      liquid.step();
      // Through the gaps, the volume alone would take 12 m/s.
      ASSERT_LT(top_speed(liquid), 20) << "at tick " << tick;
    }
    EXPECT_LT(rms_speed(liquid), 0.5);
    EXPECT_EQ(count(liquid, box(0, 0, 1, 2)), made.count);
  }
}

}  // namespace
}  // namespace virga::liquid::test
