// Taps, drains and pumps.
#include "support.hpp"

namespace virga::liquid::test {
namespace {

TEST(Taps, PourTheirExactRate) {
  for (const float rate : {0.f, 1.f, 7.f, 60.f, 333.f, 1000.f}) {
    Liquid liquid = weightless();
    must(liquid.add_tap({.velocity = {3, 1}, .rate = rate, .stuff = {.lifetime = 0.5f}}));
    must(liquid.advance(2));
    EXPECT_EQ(drop(liquid, {-5, 0}), ParticleId{static_cast<std::uint64_t>(2 * rate + 1)}) << rate;
    EXPECT_NEAR(static_cast<double>(liquid.count() - 1), rate / 2, 0.5) << rate;
  }
}

TEST(Taps, StreamsAreEvenAndAtRestDensity) {
  for (const auto& [speed, width] : {std::pair{1.f, 6.f}, {3, 1.3f}, {5, 3.5f}, {30, 4}}) {
    Liquid liquid = weightless();
    must(liquid.add_tap({.velocity = {speed, 0}, .rate = width * speed / kGap}));
    must(liquid.advance(2 / speed));
    for (float x = 0; x < 1.4f; x += 0.5f) {
      EXPECT_NEAR(count(liquid, box(x, -1, x + 0.5f, 1)), 10 * width, 1 + width / 2) << speed;
    }
    const Measure stream = must(liquid.measure(box(0, -1, 0.3f, 1)));
    EXPECT_NEAR((stream.max.y - stream.min.y) / kGap, width - 0.5, 1) << speed;
    EXPECT_GT(closest(liquid), 0.65f * kGap) << speed;
  }
}

TEST(Taps, AThinStreamFallsOnOneParabola) {
  Liquid liquid = must(Liquid::create({.spacing = 0.01f}));
  must(liquid.add_tap({.velocity = {4, 0}, .rate = 97}));
  must(liquid.advance(0.5));
  const auto all = copy(liquid.positions());
  ASSERT_EQ(all.size(), 48u);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const float age = 0.5f - static_cast<float>(i + 1) / 97;
    EXPECT_NEAR(all[i].x, 4 * age, 0.002);
    EXPECT_NEAR(all[i].y, -5 * age * age, 0.002 + 0.1 * age);
  }
}

TEST(Taps, NeverPourThroughWalls) {
  Liquid liquid = weightless();
  must(liquid.add_solid(Chain{{{-9, 0.1f}, {0.3f, 0.1f}, {0.3f, -0.1f}, {-9, -0.1f}}}));
  must(liquid.add_tap({.velocity = {50, 0}, .rate = 10000}));
  run(liquid, 4);
  EXPECT_GT(liquid.count(), 10u);
  EXPECT_EQ(count(liquid, box(-9, -0.1f, 0.3f, 0.1f)), liquid.count());
}

TEST(Taps, PourUnderWater) {
  Liquid liquid = tank();
  must(liquid.fill(box(0, 0, 1, 1)));
  must(liquid.add_tap({.position = {0.5f, 0.3f}, .velocity = {0, 2}, .rate = 120}));
  must(liquid.advance(2));
  EXPECT_GT(liquid.count(), 400 + 0.9 * 240);
}

TEST(Taps, HoldBackInASealedFullTank) {
  for (const Vec2 mouth : {Vec2{0.6f, 0.6f}, {0.6f, 0.04f}, {0.05f, 0.05f}}) {
    for (const float speed : {2.f, 10.f}) {
      Liquid liquid = must(Liquid::create({.spacing = kGap}));
      must(liquid.add_solid(Chain{{{0, 0}, {1.2f, 0}, {1.2f, 1.2f}, {0, 1.2f}}, true}));
      const std::uint32_t full = must(liquid.fill(box(0, 0, 1.2f, 1.2f))).count;
      must(liquid.add_tap({.position = mouth, .velocity = {0, speed}, .rate = 120 * speed}));
      must(liquid.advance(3));
      // What is poured before the squeeze shows is more for a fast tap.
      EXPECT_LT(liquid.count(), (1.11 + 0.012 * speed) * full) << mouth.x << ", " << mouth.y;
    }
  }
}

TEST(Taps, PourFreelyInAPuddle) {
  Liquid liquid = must(Liquid::create({.spacing = kGap}));
  must(liquid.add_solid(Chain{{{0, 9}, {0, 0}, {3, 0}, {3, 9}}}));
  const std::uint32_t puddle = must(liquid.fill(box(0, 0, 3, 0.2f))).count;
  must(liquid.add_tap({.position = {1.5f, 0.1f}, .velocity = {0, 2}, .rate = 120}));
  must(liquid.advance(2));
  EXPECT_GT(liquid.count(), puddle + 0.9 * 240);
}

TEST(Taps, ManyInOnePlaceDoNotPileUp) {
  Liquid liquid = weightless();
  for (int i = 0; i < 500; ++i) must(liquid.add_tap({.velocity = {3, 0}, .rate = 300}));
  liquid.step();
  EXPECT_GE(liquid.count(), 5u);
  EXPECT_LT(liquid.count(), 50u);
}

TEST(Taps, RefuseBadInputAndStaleIds) {
  Liquid liquid = weightless();
  EXPECT_THAT(fault(liquid.add_tap({.rate = 1})), HasSubstr("'velocity'"));
  EXPECT_THAT(fault(liquid.add_tap({{kNan, 0}, {1, 0}, 1})), HasSubstr("'position'"));
  EXPECT_THAT(fault(liquid.add_tap({{}, {1, 0}, -1})), HasSubstr("'rate'"));
  EXPECT_THAT(fault(liquid.add_tap({{}, {1e-20f, 0}, 1e30f})), HasSubstr("spacings wide"));
  const TapId tap = must(liquid.add_tap({{}, {1e30f, 0}, 60}));
  EXPECT_FALSE(liquid.set_tap(tap, {}));
  run(liquid, 3);
  must(liquid.remove_tap(tap));
  must(liquid.add_tap({{}, {1, 0}, 0}));
  EXPECT_THAT(fault(liquid.set_tap(tap, {{}, {1, 0}, 60})), HasSubstr("'tap'"));
  EXPECT_THAT(fault(liquid.remove_tap(tap)), HasSubstr("'tap'"));
  run(liquid, 3);
  EXPECT_EQ(liquid.count(), 3u);
}

TEST(Drains, TakeAndCountBySubstance) {
  Liquid liquid = weightless({.report_removals = true});
  must(liquid.fill(box(0, 0, 0.5f, 0.5f)));
  must(liquid.fill(box(1, 0, 1.5f, 0.25f), {{Oil}}));
  must(liquid.fill(box(2, 0, 2.5f, 0.5f), {{Sand}}));
  const DrainId drain = must(liquid.add_drain({box(0.25f, -1, 3, 1), Water | Oil}));
  liquid.step();
  EXPECT_EQ(must(liquid.drained(drain, Water)), 50u);
  EXPECT_EQ(must(liquid.drained(drain)), 100u);
  EXPECT_EQ(liquid.count(), 150u);
  ASSERT_EQ(liquid.events().removals.size(), 100u);
  EXPECT_EQ(liquid.events().removals[0].drain, drain);
  must(liquid.set_drain(drain, {box(2, -1, 3, 1)}));
  liquid.step();
  EXPECT_EQ(must(liquid.drained(drain)), 200u);
  must(liquid.remove_drain(drain));
  EXPECT_THAT(fault(liquid.drained(drain)), HasSubstr("'drain'"));
}

TEST(Drains, WakeAPoolOnlyIfTheyTakeFromIt) {
  Liquid liquid = tank();
  must(liquid.fill(box(0, 0, 1, 0.3f)));
  const DrainId drain = must(liquid.add_drain({box(0, 0, 0.3f, 0.1f), Oil}));
  must(liquid.add_pump({box(0, 0.5f, 1, 1), {5, 0}}));
  ASSERT_TRUE(run_until_asleep(liquid));
  must(liquid.set_drain(drain, {box(0, 0, 0.3f, 0.1f)}));
  must(liquid.advance(2));
  EXPECT_LT(liquid.count(), 50u);
}

TEST(Pumps, AccelerateUpToTheirSpeed) {
  Liquid liquid = weightless();
  const ParticleId driven = drop(liquid, {}, {.velocity = {0, 1}});
  const ParticleId passed = drop(liquid, {0, -1}, {{Oil}});
  const PumpId pump = must(liquid.add_pump({Circle{{}, 9}, {6, 0}, 4, Water}));
  must(liquid.advance(0.5));
  EXPECT_THAT(must(liquid.particle(driven)).velocity, is_near(Vec2{3, 1}, 0.01));
  must(liquid.advance(0.5));
  EXPECT_THAT(must(liquid.particle(driven)).velocity, is_near(Vec2{4, 1}, 0.01));
  EXPECT_EQ(must(liquid.particle(passed)).velocity, Vec2{});
  EXPECT_THAT(fault(liquid.set_pump(pump, {Circle{{}, 9}, {kNan, 0}})), HasSubstr("acceleration"));
  must(liquid.remove_pump(pump));
  EXPECT_THAT(fault(liquid.remove_pump(pump)), HasSubstr("'pump'"));
}

}  // namespace
}  // namespace virga::liquid::test
