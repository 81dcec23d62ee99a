// Solids that appear in liquid, and bodies on liquid that sleeps.
#include "solids_support.hpp"

namespace virga::liquid::test {
namespace {

/// A pool 1.2 wide and 0.5 deep.
Liquid pool() {
  Liquid liquid = must(Liquid::create({.report_removals = true}));
  must(liquid.add_solid(Chain{{{-0.6f, 2}, {-0.6f, 0}, {0.6f, 0}, {0.6f, 2}}}));
  must(liquid.fill(Rectangle{{0, 0.25f}, {1.2f, 0.5f}}));
  return liquid;
}

void run(Liquid& liquid, int ticks) {
  for (int i = 0; i < ticks; ++i) liquid.step();
}

/// Ticks of digging alone, with no flow.
void dig(Liquid& liquid, int ticks) {
  State& state = liquid.state();
  for (int i = 0; i < ticks; ++i) {
    state.solver.settle(state);
    dig_out(state);
  }
  state.solver.settle(state);
}

std::vector<Vec2> places(const Liquid& liquid) {
  std::vector<Vec2> found;
  State& state = liquid.state();
  state.swarm.each([&](const Ref& ref) {
    EXPECT_FALSE(ref.tag->buried());
    found.push_back(state.scale.host_place(ref.position()));
  });
  return found;
}

TEST(Burial, AParticleLeavesByTheNearestSideThatNoWallShuts) {
  Liquid liquid = coarse();
  must(liquid.add(std::array{Vec2{1, 0.5f}}));
  must(liquid.add_solid(Chain{{{-20, 0}, {20, 0}}}));
  must(liquid.add_solid(Rectangle{{0, 4}, {10, 10}}));
  dig(liquid, 12);
  ASSERT_EQ(places(liquid).size(), 1u);
  EXPECT_NEAR(places(liquid)[0].x, 5 + kClearance, 1e-4);
  EXPECT_NEAR(places(liquid)[0].y, 0.5, 1e-4);
}

TEST(Burial, ItPassesThroughTheOtherPartsOfItsBody) {
  Liquid liquid = coarse();
  must(liquid.add(std::array{Vec2{}}));
  const BodyId body = must(liquid.add_body({.motion = {.pose = {{100, 0}}}}));
  must(liquid.add_solid(Circle{{}, 2}, {.body = body}));
  must(liquid.add_solid(Circle{{}, 4, 1.9f}, {.body = body}));
  ASSERT_TRUE(liquid.teleport(body, {}));
  dig(liquid, 12);
  ASSERT_EQ(places(liquid).size(), 1u);
  EXPECT_NEAR(length(places(liquid)[0]), 4 + kClearance, 0.03);
}

TEST(Burial, WhatABodyPressesIntoAWallDoesNotComeOutBehindIt) {
  Liquid liquid = coarse();
  must(liquid.add(std::array{Vec2{0, -0.1f}}));
  must(liquid.add_solid(Rectangle{{0, -1}, {400, 2}}));
  must(liquid.add_solid(Rectangle{{0, 2}, {8, 4}}, {.body = must(liquid.add_body())}));
  dig(liquid, 12);
  EXPECT_TRUE(places(liquid).empty());
}

TEST(Burial, RemovingTheSolidFreesWhatItCovered) {
  Liquid liquid = coarse();
  must(liquid.add(std::array{Vec2{1, 2}}));
  ASSERT_TRUE(liquid.remove_solid(must(liquid.add_solid(Circle{{}, 9}))));
  dig(liquid, 1);
  ASSERT_EQ(places(liquid).size(), 1u);
  EXPECT_NEAR(places(liquid)[0].y, 2, 1e-5);
}

TEST(Burial, LiquidWithNoWayOutIsCrushed) {
  Liquid liquid = coarse();
  must(liquid.add_solid(Chain{{{-3, -3}, {3, -3}, {3, 3}, {-3, 3}}, true}));
  EXPECT_EQ(must(liquid.fill(Rectangle{.size = {6, 6}})).count, 144u);
  ASSERT_TRUE(liquid.build(must(liquid.add_mask({{-9, -9}, 1, 18, 18})), Circle{{}, 6}));
  liquid.step();
  EXPECT_EQ(liquid.count(), 0u);
}

TEST(Burial, ACrateSpawnedInAPoolKeepsTheWaterAndIsCalm) {
  Liquid liquid = pool();
  const std::size_t count = liquid.count();
  must(liquid.add_solid(Rectangle{{0, 0.15f}, {0.4f, 0.4f}}));
  float highest = 0;
  for (int tick = 0; tick < 120; ++tick) {
    liquid.step();
    highest = std::max(highest, must(liquid.measure()).max.y);
  }
  EXPECT_EQ(liquid.count(), count);
  EXPECT_LT(highest, 0.9);
  for (const Vec2 p : places(liquid)) ASSERT_TRUE(!covers(liquid, p) && p.y > 0);
  // The crate takes 0.4 by 0.35 of the tank.
  const double level = 0.5 + 0.14 / 1.2;
  EXPECT_NEAR(must(liquid.measure()).center.y, (0.6 * level * level - 0.14 * 0.175) / 0.6, 0.015);
}

TEST(Resting, ARaftStaysAfloatOnASleepingPool) {
  Liquid liquid = must(Liquid::create());
  must(liquid.add_solid(Chain{{{-0.4f, 2}, {-0.4f, 0}, {0.4f, 0}, {0.4f, 2}}}));
  const Rectangle shape{.size = {0.4f, 0.2f}};
  const BodyId raft = must(liquid.add_body({{.pose = {{0, 0.3f}}}, must(mass_of(shape, 0.5f))}));
  must(liquid.add_solid(shape, {.body = raft}));
  must(liquid.fill(Rectangle{{0, 0.15f}, {0.8f, 0.3f}}));
  for (int tick = 0; tick < 1800 && !must(liquid.push(raft)).resting; ++tick) liquid.step();
  const float height = must(liquid.motion(raft)).pose.position.y;
  run(liquid, 300);
  EXPECT_TRUE(must(liquid.push(raft)).resting);
  EXPECT_EQ(liquid.statistics().awake, 0u);
  EXPECT_NEAR(must(liquid.motion(raft)).pose.position.y, height, 0.005);

  must(liquid.remove({}));
  run(liquid, 30);
  EXPECT_LT(must(liquid.motion(raft)).pose.position.y, height - 1);
}

}  // namespace
}  // namespace virga::liquid::test
