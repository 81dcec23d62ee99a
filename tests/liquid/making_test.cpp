// Liquids, substances, fills, lifetimes and the cap.
#include "support.hpp"

namespace virga::liquid::test {
namespace {

TEST(Making, RefusesBadDefinitionsByName) {
  const auto refusal = [](const LiquidDef& def) { return fault(Liquid::create(def)); };
  EXPECT_THAT(refusal({.spacing = 0}), HasSubstr("'spacing'"));
  EXPECT_THAT(refusal({.spacing = kNan}), HasSubstr("'spacing'"));
  EXPECT_THAT(refusal({.gravity = {0, kInfinity}}), HasSubstr("'gravity'"));
  EXPECT_THAT(refusal({.gravity = {0, 1e30f}}), HasSubstr("'gravity'"));
  EXPECT_THAT(refusal({.units = -1}), HasSubstr("'units'"));
  EXPECT_THAT(refusal({.tick = 1}), HasSubstr("'tick'"));
  EXPECT_THAT(refusal({.max_count = kMaxCount + 1}), HasSubstr("'max_count'"));
  EXPECT_THAT(refusal({.bounds = Rectangle{}}), HasSubstr("'bounds'"));
  EXPECT_TRUE(Liquid::create({.tick = 1 / 15.f}));
  EXPECT_TRUE(Liquid::create({.tick = 0.001f}));
}

TEST(Making, SubstancesHaveOneNameEach) {
  Liquid liquid = weightless();
  ASSERT_EQ(liquid.substances().size(), static_cast<std::size_t>(Wall) + 1);
  for (const Substance& builtin : builtin_substances()) {
    EXPECT_EQ(must(liquid.add_substance(builtin)), must(liquid.find_substance(builtin.name)));
  }
  EXPECT_EQ(must(liquid.find_substance("sand")), Sand);
  EXPECT_THAT(fault(liquid.find_substance("hony")), HasSubstr("honey"));
  EXPECT_THAT(fault(liquid.add_substance({.name = "oil"})), HasSubstr("'name'"));
  EXPECT_THAT(fault(liquid.redefine(Water, {.name = "oil"})), HasSubstr("'name'"));
  EXPECT_THAT(fault(liquid.add_substance({.name = "x", .density = 0})), HasSubstr("'density'"));
  while (liquid.substances().size() < kMaxSubstances) {
    must(liquid.add_substance({.name = std::to_string(liquid.substances().size())}));
  }
  EXPECT_THAT(fault(liquid.add_substance({.name = "more"})), HasSubstr("64"));
}

TEST(Making, AFillHasItsShapesAreaAndItsStuff) {
  Liquid liquid = weightless();
  const GroupId group = liquid.add_group();
  const Made made = must(liquid.fill(
      Circle{{3, -2}, 1}, {{Oil, Color{1, 0, 0.2f, 1}, 0, group, 77}, {1, 2}, /*spin=*/90}));
  EXPECT_EQ(made.first, ParticleId{1});
  EXPECT_NEAR(made.count * kGap * kGap, std::numbers::pi, 0.05);
  ASSERT_EQ(liquid.count(), made.count);
  for (std::size_t i = 0; i < made.count; i += 37) {
    const Particle particle = must(liquid.particle(ParticleId{i + 1}));
    const Vec2 arm = particle.position - Vec2{3, -2};
    const Vec2 spun = Vec2{-arm.y, arm.x} * (std::numbers::pi_v<float> / 2);
    EXPECT_THAT(particle.velocity, is_near(Vec2{1, 2} + spun, 0.01));
    EXPECT_EQ(particle.position, liquid.positions()[i]);
    EXPECT_EQ(particle.velocity, liquid.velocities()[i]);
    EXPECT_EQ(liquid.colors()[i], 0xff3300ffu);
    EXPECT_EQ(liquid.particle_substances()[i], Oil);
    EXPECT_EQ(particle.group, group);
    EXPECT_EQ(particle.user, 77u);
  }
}

TEST(Making, AbuttingFillsLeaveNoSeamAndOverlappingOnesDoNotPileUp) {
  Liquid liquid = weightless();
  EXPECT_EQ(must(liquid.fill(box(0, 0, 0.5f, 0.5f))).count, 100u);
  EXPECT_EQ(must(liquid.fill(box(0.5f, 0, 1, 0.5f))).count, 100u);
  EXPECT_EQ(must(liquid.fill(box(0, 0, 1, 0.5f))).count, 0u);
  EXPECT_GT(must(liquid.fill(Circle{{0.5f, 0.5f}, 0.4f})).count, 80u);
  EXPECT_GT(must(liquid.fill(Chain{{{2, 0}, {3, 1}, {3, 0}, {2, 1}}})).count, 70u);
  EXPECT_GE(closest(liquid), 0.699f * kGap);
}

TEST(Making, LeavesOutSolidsUnlessTheSubstancePasses) {
  Liquid liquid = weightless();
  must(liquid.add_solid(box(0, 0, 0.5f, 1), {.passes = Oil}));
  EXPECT_EQ(must(liquid.fill(box(0, 0, 1, 1))).count, 200u);
  EXPECT_EQ(must(liquid.fill(box(0, 0, 1, 1), {{Oil}})).count, 200u);
}

TEST(Making, PointsAreKeptAsBruteForceKeepsThemInOneCallOrInMany) {
  Dice dice;
  std::vector<Vec2> points(700), kept;
  for (Vec2& point : points) {
    point = dice.within(0.7);
    const auto near = [&](Vec2 other) { return length(other - point) < 0.7f * kGap; };
    if (std::ranges::none_of(kept, near)) kept.push_back(point);
  }
  Liquid together = weightless(), singly = weightless();
  must(together.add(points));
  for (const Vec2 point : points) drop(singly, point);
  ASSERT_EQ(together.count(), kept.size());
  for (std::size_t i = 0; i < kept.size(); ++i) {
    EXPECT_THAT(together.positions()[i], is_near(kept[i], 1e-6));
  }
  EXPECT_EQ(together.hash(), singly.hash());
}

TEST(Making, BadFillsChangeNothing) {
  Liquid liquid = weightless();
  const Rectangle shape = box(0, 0, 1, 1);
  EXPECT_THAT(fault(liquid.fill(box(0, 0, 1e4f, 1e4f))), HasSubstr("too large"));
  EXPECT_THAT(fault(liquid.fill(Circle{{}, 0})), HasSubstr("'radius'"));
  EXPECT_THAT(fault(liquid.fill(shape, {{SubstanceId{40}}})), HasSubstr("'substance'"));
  EXPECT_THAT(fault(liquid.fill(shape, {{.lifetime = -1}})), HasSubstr("'lifetime'"));
  EXPECT_THAT(fault(liquid.fill(shape, {{.group = {0, 1}}})), HasSubstr("'group'"));
  EXPECT_THAT(fault(liquid.fill(shape, {{.color = Color{kNan}}})), HasSubstr("'color'"));
  EXPECT_THAT(fault(liquid.fill(shape, {.velocity = {kNan, 0}})), HasSubstr("'velocity'"));
  EXPECT_THAT(fault(liquid.add(std::vector<Vec2>{{}, {0, kNan}})), HasSubstr("'points[1]'"));
  EXPECT_THAT(fault(liquid.add(std::vector<Vec2>{{1e30f, 0}})), HasSubstr("'points[0]'"));
  EXPECT_EQ(liquid.count(), 0u);
}

TEST(Making, TheCapRefusesOrDisplaces) {
  Liquid refusing = weightless({.max_count = 150});
  Liquid displacing =
      weightless({.max_count = 150, .displace_oldest = true, .report_removals = true});
  for (Liquid* liquid : {&refusing, &displacing}) {
    must(liquid->fill(box(0, 0, 0.5f, 0.5f)));
    must(liquid->fill(box(1, 0, 1.5f, 0.5f)));
    liquid->step();
    EXPECT_EQ(liquid->count(), 150u);
  }
  EXPECT_EQ(refusing.ids().front(), ParticleId{1});
  EXPECT_EQ(displacing.ids().front(), ParticleId{51});
  ASSERT_EQ(displacing.events().removals.size(), 50u);
  EXPECT_EQ(displacing.events().removals[49].cause, Cause::Displaced);
  EXPECT_EQ(must(displacing.fill(box(2, 0, 3, 1))).count, 150u);
  EXPECT_EQ(displacing.ids().front(), ParticleId{201});
}

TEST(Making, EachLifeEndsOnItsTickEvenAsleep) {
  Liquid liquid = weightless({.report_removals = true});
  Dice dice;
  std::vector<std::uint64_t> ends;
  for (int i = 0; i < 300; ++i) {
    ends.push_back(1 + dice.below(150));
    const Stuff stuff{.lifetime = static_cast<float>(ends.back()) / 60, .user = ends.back()};
    drop(liquid, {0.11f * static_cast<float>(i), 0}, {stuff});
  }
  drop(liquid, {0, 5});
  for (std::uint64_t tick = 1; tick <= 150; ++tick) {
    liquid.step();
    EXPECT_EQ(std::ssize(liquid.events().removals), std::ranges::count(ends, tick));
    for (const RemovalEvent& event : liquid.events().removals) {
      EXPECT_EQ(event.user, tick);
      EXPECT_EQ(event.cause, Cause::Expired);
    }
  }
  EXPECT_THAT(copy(liquid.ids()), testing::ElementsAre(ParticleId{301}));
}

TEST(Making, WhatLeavesTheBoundsIsLost) {
  Liquid liquid = weightless({.bounds = Rectangle{{}, {4, 4}, 45}, .report_removals = true});
  const ParticleId leaver = drop(liquid, {}, {.velocity = {2, 2}});
  drop(liquid, {2.5f, 0});
  must(liquid.advance(1));
  ASSERT_EQ(liquid.events().removals.size(), 1u);
  const RemovalEvent event = liquid.events().removals[0];
  EXPECT_EQ(event.particle, leaver);
  EXPECT_EQ(event.cause, Cause::Lost);
  EXPECT_NEAR(length(event.position), 2.025, 0.025);
}

TEST(Making, TheHashSeesEachProperty) {
  const auto hash = [](Vec2 at, const FillDef& def) {
    Liquid liquid = weightless();
    drop(liquid, at, def);
    return liquid.hash();
  };
  const Color color = builtin_substances()[0].color;
  std::vector hashes{hash({}, {}),
                     hash({1e-5f, 0}, {}),
                     hash({1.6f, 0}, {}),
                     hash({}, {.velocity = {0, 1e-5f}}),
                     hash({}, {{Oil, color}}),
                     hash({}, {{.color = Color{}}}),
                     hash({}, {{.lifetime = 1}}),
                     hash({}, {{.user = 1}})};
  EXPECT_EQ(hash({}, {}), hashes[0]);
  std::ranges::sort(hashes);
  EXPECT_EQ(std::ranges::adjacent_find(hashes), hashes.end());
}

}  // namespace
}  // namespace virga::liquid::test
