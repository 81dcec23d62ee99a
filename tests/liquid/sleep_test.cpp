// Liquid at rest sleeps, and wakes when it is disturbed.
#include "flow_support.hpp"

namespace virga::liquid::test {
namespace {

/// Two pools of 800 particles, a kilometre apart.
Liquid two_pools() {
  Liquid liquid = must(Liquid::create({.spacing = kFine}));
  for (const float x : {0.0f, 1000.0f}) {
    must(liquid.add_solid(walls(x, 0, x + 0.8f, 6)));
    must(liquid.fill(box(x, 0, x + 0.8f, 0.4f)));
  }
  EXPECT_TRUE(run_until_asleep(liquid));
  return liquid;
}

TEST(Sleep, ADropWakesOnlyThePoolThatItFallsInto) {
  Liquid liquid = two_pools();
  const auto before = copy(liquid.positions());
  drop(liquid, {0.4f, 5});
  run(liquid, 10);
  EXPECT_EQ(liquid.statistics().awake, 1);
  run(liquid, 55);
  EXPECT_EQ(liquid.statistics().awake, 801);
  EXPECT_TRUE(std::equal(before.begin() + 800, before.end(), liquid.positions().begin() + 800));
  EXPECT_TRUE(run_until_asleep(liquid));
}

TEST(Sleep, AVeryFastDropLandsInASleepingPool) {
  Liquid liquid = two_pools();
  drop(liquid, {0.4f, 2.5f}, of(Water, {0, -280}));
  run(liquid, 2);
  EXPECT_EQ(liquid.statistics().awake, 801);
  EXPECT_EQ(count(liquid, box(0, 0, 0.8f, 6)), 801);
}

TEST(Sleep, APoolWakesWithoutASag) {
  Liquid liquid = two_pools();
  must(liquid.apply_impulse(liquid.ids()[0], {1e-6f, 0}));
  run(liquid, 5);
  EXPECT_EQ(liquid.statistics().awake, 800);
  EXPECT_LT(top_speed(liquid), 0.05);
}

TEST(Sleep, NewGravityWakesEverything) {
  Liquid liquid = two_pools();
  must(liquid.set_gravity({0, 10}));
  run(liquid, 30);
  EXPECT_GT(must(liquid.measure()).center.y, 1);
}

TEST(Sleep, ThickLiquidThatStillCreepsStaysAwakeUntilItIsLevel) {
  Liquid liquid = must(Liquid::create({.spacing = kFine}));
  must(liquid.add_solid(walls(0, 0, 1, 2)));
  must(liquid.fill(box(0, 0, 0.4f, 0.5f), of(Honey)));
  for (int tries = 0; tries < 6 && !run_until_asleep(liquid);) ++tries;
  EXPECT_EQ(liquid.statistics().awake, 0);
  EXPECT_NEAR(must(liquid.measure()).center.x, 0.5, 0.02);
}

}  // namespace
}  // namespace virga::liquid::test
