// Plain water, against hydrostatics, formulas and a published experiment.
#include "flow_support.hpp"
#include "liquid/state.hpp"

namespace virga::liquid::test {
namespace {

class Pool : public testing::TestWithParam<int> {};

TEST_P(Pool, KeepsItsLevelAndComesToRestAfterAStir) {
  const float depth = static_cast<float>(GetParam()) * kFine;
  Liquid liquid = wakeful();
  must(liquid.add_solid(walls(0, 0, 0.6f, depth + 2)));
  must(liquid.fill(box(0, 0, 0.6f, depth)));
  must(liquid.set_velocity(box(0, 0, 0.3f, depth), {0, 1}));
  for (int second = 0; second < 8; ++second) {
    run(liquid, 60);
    EXPECT_NEAR(level(liquid), depth, 0.02 * depth + kFine) << "after " << second + 1 << " s";
  }
  EXPECT_LT(rms_speed(liquid), 0.05);
}
INSTANTIATE_TEST_SUITE_P(Deep, Pool, testing::Values(25, 100, 400));

TEST(Water, KeepsItsVolumeThroughADamBreakAndReachesItsWalls) {
  Liquid liquid = wakeful({.spacing = 0.04f});
  must(liquid.add_solid(walls(0, 0, 4, 4)));
  must(liquid.fill(box(0, 0, 1.6f, 2)));
  float highest = 0;
  for (int tick = 0; tick < 90; ++tick) {
    liquid.step();
    if (tick > 45) highest = std::max(highest, must(liquid.measure(box(3, 0, 4, 4))).max.y);
  }
  EXPECT_GT(highest, 3) << "the splash rises above the column";
  run(liquid, 1200);
  EXPECT_NEAR(level(liquid), 0.8, 0.016);
  // A strip one spacing wide along each wall is about as full as any other.
  EXPECT_NEAR(count(liquid, box(0, 0, 4, 0.04f)), 100, 20);
  EXPECT_NEAR(count(liquid, box(0, 0, 0.04f, 0.72f)), 18, 6);
  EXPECT_NEAR(count(liquid, box(3.96f, 0, 4, 0.72f)), 18, 6);
  EXPECT_GT(closest(liquid), 0.5 * 0.04) << "particles do not clump";
}

// Martin and Moyce (1952), figure 3, as PySPH digitised it.
TEST(Water, ItsFrontFollowsMartinAndMoyce) {
  const std::vector<Vec2> table{
      {0.832f, 1.217f}, {1.219f, 1.474f},  {1.997f, 2.292f},  {2.547f, 2.995f},  {3.345f, 4.134f},
      {4.034f, 4.944f}, {4.418f, 5.881f},  {5.091f, 6.980f},  {5.685f, 7.945f},  {6.306f, 8.966f},
      {6.822f, 9.986f}, {7.439f, 10.963f}, {8.031f, 11.977f}, {8.633f, 13.005f}, {9.237f, 13.970f}};
  Liquid liquid = must(Liquid::create());
  must(liquid.add_solid(Chain{{{0, 3}, {0, 0}, {20, 0}}}));
  must(liquid.fill(box(0, 0, 1, 2)));
  double error = 0;
  double now = 0;
  for (const auto [time, front] : table) {
    const double then = time / std::sqrt(2 * kGravity);
    must(liquid.advance(then - std::exchange(now, then)));
    std::vector<Vec2> points = copy(liquid.shown_positions());
    std::ranges::sort(points, {}, &Vec2::x);
    error += std::abs(points[points.size() * 995 / 1000].x / front - 1);
  }
  EXPECT_LT(error / static_cast<double>(table.size()), 0.06);
}

TEST(Water, SloshesAtThePeriodOfLinearWaves) {
  Liquid liquid = wakeful();
  must(liquid.add_solid(walls(0, 0, 1.6f, 2)));
  must(liquid.fill(Polygon{{{0, 0}, {1.6f, 0}, {1.6f, 0.42f}, {0, 0.58f}}}));
  std::vector<int> crossings;
  for (int tick = 0; tick < 600 && crossings.size() < 5; ++tick) {
    liquid.step();
    const bool right = must(liquid.measure()).center.x > 0.8f;
    if (right == (crossings.size() % 2 == 0)) crossings.push_back(tick);
  }
  ASSERT_EQ(crossings.size(), 5);
  const double k = kPi / 1.6;
  const double period = 2 * kPi / std::sqrt(kGravity * k * std::tanh(k * 0.5));
  EXPECT_NEAR((crossings[4] - crossings[0]) / 120.0, period, 0.03 * period);
}

TEST(Water, LeavesAHoleAtTorricellisSpeed) {
  Liquid liquid = wakeful();
  must(liquid.add_solid(
      Chain{{{1.5f, 0.38f}, {1.5f, 2}, {0, 2}, {0, 0}, {1.5f, 0}, {1.5f, 0.22f}}}));
  must(liquid.fill(box(0, 0, 1.5f, 1.3f)));
  run(liquid, 30);
  const float head = level(liquid, box(0, 0, 1.5f, 2)) - 0.3f;
  const float speed = std::sqrt(2 * kGravity * head);
  EXPECT_NEAR(must(liquid.measure(box(1.7f, 0, 1.9f, 1))).velocity.x, speed, 0.12 * speed);
}

TEST(Water, FallsFreelyAndFromACeiling) {
  Liquid liquid = wakeful();
  must(liquid.add_solid(Chain{{{-1, 0}, {1, 0}}}));
  must(liquid.fill(box(-0.3f, -0.2f, 0.3f, 0)));
  run(liquid, 30);
  EXPECT_NEAR(must(liquid.measure()).velocity.y, -5, 0.1);
  EXPECT_NEAR(must(liquid.measure()).center.y, -0.1 - 1.25, 0.04);
}

TEST(Water, KeepsItsMomentumInACollision) {
  Liquid liquid = wakeful({.spacing = kFine, .gravity = {}});
  must(liquid.fill(Circle{{0, 0}, 0.4f}, of(Water, {2, 0})));
  must(liquid.fill(Circle{{1, 0.2f}, 0.3f}, of(Water, {-1, 0.5f})));
  const Vec2 before = must(liquid.measure()).velocity;
  run(liquid, 60);
  EXPECT_THAT(must(liquid.measure()).velocity, is_near(before, 0.03));
}

TEST(Water, StaysStillWithoutGravity) {
  Liquid liquid = wakeful({.spacing = 0.05f, .gravity = {}});
  must(liquid.fill(Rectangle{{0.01f, 0.03f}, {0.3f, 0.3f}}));
  must(liquid.fill(Rectangle{{2, 0}, {0.5f, 0.3f}, 25}));
  run(liquid, 120);
  EXPECT_LT(top_speed(liquid), 0.005);
}

TEST(Water, ThatWasCrushedIntoOnePointPartsAgain) {
  Liquid liquid = wakeful();
  must(liquid.add_solid(walls(0, 0, 0.2f, 1)));
  must(liquid.fill(box(0, 0, 0.2f, 0.2f)));
  liquid.step();
  State& state = liquid.state();
  std::vector<Tag> some;
  state.swarm.each([&](const Ref& ref) {
    if (ref.tag->index() % 8 != 0) return;
    some.push_back(*ref.tag);
    state.swarm.retag(ref, {ref.tag->bits | Tag::kGone});
  });
  for (const Tag tag : some) state.swarm.add(state.scale.place({0.1f, 0.1f}), {}, tag);
  run(liquid, 120);
  EXPECT_GT(closest(liquid), 0.5 * kFine);
}

TEST(Water, LevelsOutInAUTubeWhoseChannelIsFourSpacingsWide) {
  Liquid liquid = wakeful();
  must(liquid.add_solid(walls(0, 0, 1.2f, 2)));
  must(liquid.add_solid(box(0.4f, 4 * kFine, 0.8f, 2)));
  must(liquid.fill(box(0, 0, 0.4f, 1.2f)));
  run(liquid, 1200);
  EXPECT_NEAR(level(liquid, box(0, 0, 0.4f, 2)), 0.56, kFine);
  EXPECT_NEAR(level(liquid, box(0.8f, 0, 1.2f, 2)), 0.56, kFine);
}

TEST(Water, RunsDownANarrowChannelAtAnyAngle) {
  for (const float angle : {15.0f, 30.0f, 45.0f, 70.0f, 90.0f}) {
    Liquid liquid = wakeful();
    const BodyId funnel = must(liquid.add_body({.motion = {.pose = {{}, -angle}}}));
    const float half = 2 * kFine;
    must(liquid.add_solid(
        Chain{
            {{0.6f, half}, {0, half}, {-0.5f, 0.12f}, {-0.5f, -0.12f}, {0, -half}, {0.6f, -half}}},
        {.body = funnel}));
    const float turn = angle * std::numbers::pi_v<float> / 180;
    const Made made = must(liquid.fill(
        Rectangle{Vec2{-std::cos(turn), std::sin(turn)} * 0.35f, {0.28f, 0.14f}, -angle}));
    run(liquid, 240);
    const auto out = count_where(liquid, [&](Vec2 p) { return length(p) > 0.61f; });
    EXPECT_GT(out, 0.8 * made.count) << angle << " degrees";
  }
}

TEST(Water, IsStableInASealedFullTank) {
  Liquid liquid = wakeful();
  must(liquid.add_solid(walls(0, 0, 1, 0.8f)));
  const Made made = must(liquid.fill(box(0, 0, 1, 0.8f)));
  run(liquid, 120);
  EXPECT_LT(top_speed(liquid), 0.02);
  must(liquid.set_velocity(Circle{{0.5f, 0.4f}, 0.2f}, {1, 0}));
  run(liquid, 600);
  EXPECT_EQ(liquid.count(), made.count);
  EXPECT_NEAR(level(liquid), 0.8, 0.01);
  EXPECT_LT(rms_speed(liquid), 0.05);
}

TEST(Water, IsTheSameInOtherUnitsAndAtOtherTicks) {
  const auto front = [](float units, double tick) {
    Liquid liquid = must(Liquid::create(
        {.spacing = 0.04f * units, .gravity = {0, 10 * units}, .units = units, .tick = tick}));
    must(liquid.add_solid(Chain{{{0, -3 * units}, {0, 0}, {9 * units, 0}}}));
    must(liquid.fill(box(0, -units, units, 0)));
    must(liquid.advance(0.8));
    return must(liquid.measure()).center.x / units;
  };
  const float usual = front(1, 1 / 60.0);
  EXPECT_NEAR(front(100, 1 / 60.0), usual, 0.01 * usual);
  EXPECT_NEAR(front(1, 1 / 30.0), usual, 0.02 * usual);
  EXPECT_NEAR(front(1, 1 / 240.0), usual, 0.04 * usual);
}

}  // namespace
}  // namespace virga::liquid::test
