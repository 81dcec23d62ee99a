// One liquid that several effects, and the host, take part in.
#include "support/tank.hpp"

namespace virga::test {
namespace {

using liquid::Liquid;

const std::string kLevel = kTank + liquid_layer("pool = 'level'\nspacing = 0.05") + kHalfFull;
/// Pours 40 particles in half a second.
const std::string kPour =
    part("tap", "rate = 80\nstop = 0.5\nposition = [0.5, 1]\nsubstance = 'oil'");
const std::string kTap = liquid_layer("pool = 'level'") + kPour;

struct SharedLiquid : testing::Test {
  InstanceId play(const std::string& text, const PlayDef& def = {}) {
    return must<InstanceId>(world.play(must(world.load(must(parse_effect(text)))), def));
  }
  void run(double seconds) {
    for (long i = std::lround(seconds * 60); i > 0; --i) must(world.advance(1.0 / 60));
  }
  Liquid& pool() { return *must(world.liquid("level")); }
  std::size_t batches() { return world.draw_list(Camera()).batches.size(); }

  World world;
};

TEST_F(SharedLiquid, ATapPoursIntoTheLevelAndLeavesItsParticles) {
  const InstanceId level = play(kLevel);
  const InstanceId tap = play(kTap, {.tint = {1, 1, 1, 0.5f}});
  run(0.25);
  EXPECT_EQ(batches(), 1u);
  EXPECT_EQ(must(world.liquid(tap)), must(world.liquid(level)));
  run(1);
  EXPECT_FALSE(world.time(tap));
  EXPECT_FALSE(world.finished(level));
  const Particles all = must(world.read(level));
  EXPECT_NEAR(all.size(), 240, 1);
  EXPECT_NEAR(center_of(all).y, 0.3, 0.03);
  EXPECT_NEAR(all.back().color.a / all.front().color.a, 0.5, 0.01);
}

TEST_F(SharedLiquid, TheLevelGivesTheSettingsEvenIfItComesLater) {
  play(kTap);
  const Liquid* address = &pool();
  run(0.1);
  EXPECT_EQ(batches(), 1u);
  play(kLevel);
  EXPECT_EQ(&pool(), address);
  EXPECT_EQ(pool().def().spacing, 0.05f);
  EXPECT_GT(pool().count(), 200u);
  run(1.5);
  EXPECT_NEAR(pool().count(), 238, 4);
  EXPECT_GT(must(pool().measure()).min.y, 0);
}

TEST_F(SharedLiquid, ATapWithAnotherSpacingPoursTheSameVolume) {
  play(kLevel);
  play(liquid_layer("pool = 'level'\nspacing = 0.025") + kPour);
  run(1);
  EXPECT_EQ(pool().def().spacing, 0.05f);
  EXPECT_NEAR(pool().count(), 210, 1);
}

TEST_F(SharedLiquid, OneThatTheHostAddedWinsAndOutlivesItsInstances) {
  Liquid& own = *must(world.add_liquid("level", {.spacing = 0.1f, .gravity = {0, -4}}));
  EXPECT_FALSE(world.add_liquid("level", {}));
  const InstanceId level = play(kLevel);
  run(0.5);
  EXPECT_EQ(own.count(), 50u);
  EXPECT_GT(must(own.measure()).min.y, 0);

  // The tank goes with its instance.
  must(world.remove(level));
  run(0.5);
  EXPECT_NEAR(must(own.measure()).velocity.y, -2, 0.1);
  EXPECT_EQ(batches(), 1u);
  must(world.remove_liquid("level"));
  EXPECT_FALSE(world.liquid("level"));
  EXPECT_EQ(batches(), 0u);
}

TEST_F(SharedLiquid, EndsWithItsLastInstance) {
  const InstanceId level = play(kLevel);
  const InstanceId tap = play(kTap);
  EXPECT_FALSE(world.remove_liquid("level"));
  must(world.remove(level));
  EXPECT_EQ(pool().count(), 200u);
  must(world.remove(tap));
  EXPECT_FALSE(world.liquid("level"));
}

TEST_F(SharedLiquid, LiesAtTheDepthOfTheOldestInstanceThatGivesSettings) {
  const InstanceId tap = play(kTap, {.position = {0, 0, 9}});
  const auto level_at = [&](float z) { return play(kLevel, {.position = {2 * z, 0, z}}); };
  const auto depth = [&] { return must(world.read(tap)).at(0).position.z; };
  const std::array levels{level_at(1), level_at(2), level_at(3)};
  EXPECT_EQ(depth(), 1);
  must(world.remove(levels[1]));
  EXPECT_EQ(depth(), 1);
  must(world.remove(levels[0]));
  EXPECT_EQ(depth(), 3);
  must(world.remove(levels[2]));
  EXPECT_EQ(depth(), 0);
  level_at(4);
  EXPECT_EQ(depth(), 4);
}

TEST_F(SharedLiquid, AnInstanceMovedBeforeItStartsLeavesNothingBehind) {
  play(kLevel);
  run(0.1);
  const InstanceId drop = play(liquid_layer("pool = 'level'") + part("fill", box(0, 2, 0.2, 0.2)),
                               {.position = {-5, 0, 0}});
  must(world.teleport(drop, {{0.5f, 0, 0}}));
  EXPECT_EQ(pool().count(), 216u);
  EXPECT_GT(must(pool().measure()).min.x, 0);
}

TEST_F(SharedLiquid, AnInstancesClockRulesOnlyItsOwnTaps) {
  play(kLevel);
  const InstanceId tap = play(kTap, {.keep = true});
  must(world.set_paused(tap, true));
  run(0.5);
  EXPECT_EQ(pool().ticks(), 30u);
  EXPECT_EQ(pool().count(), 200u);
  must(world.set_paused(tap, false));
  must(world.set_time_scale(tap, 0.5));
  run(0.5);
  EXPECT_NEAR(pool().count(), 220, 1);
  must(world.seek(tap, 2));
  run(0.5);
  EXPECT_EQ(pool().ticks(), 90u);
  EXPECT_NEAR(pool().count(), 220, 1);
}

TEST_F(SharedLiquid, SubstancesAreMatchedByName) {
  const auto blob = [](const std::string& name, double x) {
    return "[substance." + name + "]\ndensity = " + std::to_string(x) +
           liquid_layer("pool = 'level'") +
           part("fill", box(x, 0, 0.1, 0.1) + "substance = '" + name + "'");
  };
  play(blob("a", 1));
  play(blob("b", 2));
  play(blob("a", 3));
  const auto mass_of = [&](const char* name) {
    return must(pool().measure(liquid::Selection().of(must(pool().find_substance(name))))).mass;
  };
  EXPECT_NEAR(mass_of("a"), 0.02, 1e-4);
  EXPECT_NEAR(mass_of("b"), 0.02, 1e-4);
}

}  // namespace
}  // namespace virga::test
