// Reactions.
#include <set>
#include "support.hpp"

namespace virga::liquid::test {
namespace {

/// Pairs far from one another, which straddle tiles in every way.
void add_pairs(Liquid& liquid, int count, float spacings, SubstanceId a, SubstanceId b) {
  Dice dice;
  for (int i = 0; i < count; ++i) {
    const int row = i / 20;
    const Vec2 at = Vec2{static_cast<float>(i % 20 - 10), static_cast<float>(row - 10)} * 0.391f;
    const Vec2 way = dice.within(1);
    drop(liquid, at, {{a}});
    drop(liquid, at + way * (spacings * kGap / length(way)), {{b}});
  }
}

TEST(Reactions, PairsMeetWithinTheirReachAndNoFarther) {
  for (const auto& [spacings, other, meets] : {std::tuple{1.28f, Oil, true},
                                               {1.32f, Oil, false},
                                               {1.58f, Wall, true},
                                               {1.62f, Wall, false}}) {
    Liquid liquid = weightless();
    add_pairs(liquid, 400, spacings, Water, other);
    must(liquid.add_reaction({Water, other, Water, other}));
    liquid.step();
    EXPECT_EQ(liquid.events().reactions.size(), meets ? 400u : 0u) << spacings;
  }
}

TEST(Reactions, ChangeRemoveAndReport) {
  Liquid liquid = weightless({.report_removals = true});
  const ParticleId water = drop(liquid, {0, 0}), lava = drop(liquid, {kGap, 0}, {{Lava}});
  EXPECT_EQ(must(liquid.add_reaction({Oil, Sand})), 0u);
  EXPECT_EQ(must(liquid.add_reaction({Lava, Water})), 1u);
  EXPECT_EQ(must(liquid.add_reaction({Water, Lava, std::nullopt, Stone})), 1u);
  liquid.step();
  ASSERT_EQ(liquid.events().reactions.size(), 1u);
  const ReactionEvent event = liquid.events().reactions[0];
  EXPECT_EQ(std::tuple(event.reaction, event.a, event.b), std::tuple(1u, water, lava));
  EXPECT_THAT(event.position, is_near(Vec2{kGap / 2, 0}, 1e-3));
  ASSERT_EQ(liquid.events().removals.size(), 1u);
  EXPECT_EQ(liquid.events().removals[0].cause, Cause::Reacted);
  const Particle stone = must(liquid.particle(lava));
  EXPECT_EQ(stone.substance, Stone);
  EXPECT_EQ(stone.color, builtin_substances()[static_cast<std::size_t>(Stone)].color);
  EXPECT_THAT(fault(liquid.add_reaction({.b_becomes = SubstanceId{50}})), HasSubstr("b_becomes"));
  EXPECT_THAT(fault(liquid.add_reaction({.rate = kNan})), HasSubstr("'rate'"));
}

TEST(Reactions, EachParticleReactsOnceATick) {
  Liquid liquid = weightless();
  must(liquid.fill(box(-0.5f, 0, 0.5f, 0.5f)));
  must(liquid.fill(box(-0.5f, 0.5f, 0.5f, 1), {{Oil}}));
  must(liquid.add_reaction({Water, Oil, Water, Oil}));
  must(liquid.add_reaction({Water, Water, Water, Water}));
  liquid.step();
  std::set<ParticleId> seen;
  for (const ReactionEvent& event : liquid.events().reactions) {
    EXPECT_TRUE(seen.insert(event.a).second && seen.insert(event.b).second);
  }
  EXPECT_GT(seen.size(), 180u);
}

TEST(Reactions, AWallKeepsThemApartButAGrateDoesNot) {
  Liquid liquid = weightless();
  const SolidId wall = must(liquid.add_solid(Chain{{{0, -1}, {0, 1}}}));
  drop(liquid, {-kGap / 2, 0});
  drop(liquid, {kGap / 2, 0}, {{Lava}});
  must(liquid.add_reaction({}));
  run(liquid, 3);
  EXPECT_EQ(liquid.count(), 2u);
  must(liquid.set_passes(wall, Water));
  liquid.step();
  EXPECT_EQ(liquid.count(), 0u);
}

TEST(Reactions, ARateDecaysPairsExponentiallyEvenIfTheySlept) {
  Liquid liquid = weightless();
  add_pairs(liquid, 400, 1.1f, Water, Oil);
  ASSERT_TRUE(run_until_asleep(liquid));
  must(liquid.add_reaction({.a = Water, .b = Oil, .rate = 0.5f}));
  for (int second = 1; second <= 3; ++second) {
    must(liquid.advance(1));
    EXPECT_NEAR(static_cast<double>(liquid.count()) / 800, std::exp(-0.5 * second), 0.07);
  }
}

}  // namespace
}  // namespace virga::liquid::test
