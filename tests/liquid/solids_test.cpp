#include "solids_support.hpp"

namespace virga::liquid::test {
namespace {

constexpr float kTick = 1 / 60.0f;

Array<Edge> gathered(const Solids& solids, const Bounds& bounds, Moment moment = Moment::Start) {
  Array<Edge> edges;
  solids.gather(bounds, bounds.min, moment, edges);
  return edges;
}

bool same(const Array<Edge>& a, const Array<Edge>& b) {
  return std::ranges::equal(a, b, [](const Edge& one, const Edge& other) {
    return one.a == other.a && one.b == other.b && one.solid == other.solid;
  });
}

bool meets(const Segment& edge, const Bounds& box) {
  const Point low = box.min, high = box.max;
  return box.holds(edge.a) || edge.touches({low, high}) || box.holds(edge.b) ||
         edge.touches({{low.x, high.y}, {high.x, low.y}});
}

/// Solids come and go, and bodies fly about.
std::vector<SolidId> litter(Liquid& liquid, Dice& dice, int count) {
  std::vector<SolidId> ids;
  for (int i = 0; i < count; ++i) {
    SolidDef def;
    if (i % 2 == 0) {
      const Motion motion{{dice.within(100), 0}, dice.within(200), dice.between(-900, 900)};
      def.body = must(liquid.add_body({motion, {i % 4 == 0 ? 5.0f : 0, 0, {1, 0}}}));
    }
    const Rectangle box{dice.within(i % 2 == 0 ? 3 : 100), {6, 2}, dice.between(0, 90)};
    ids.push_back(must(liquid.add_solid(box, def)));
    if (dice.below(3) == 0) {
      std::swap(ids[dice.below(ids.size())], ids.back());
      const BodyId body = must(liquid.solid(ids.back())).body;
      EXPECT_TRUE(body == BodyId{} ? liquid.remove_solid(ids.back()) : liquid.remove_body(body));
      ids.pop_back();
    }
    if (i % 10 == 0) tick_solids(liquid);
  }
  return ids;
}

/// A crate of mass 4 and inertia 8.
BodyId add_crate(Liquid& liquid) {
  const BodyId body = must(liquid.add_body({.mass = {4, 8}}));
  must(liquid.add_solid(Rectangle{.size = {4, 4}}, {.body = body}));
  return body;
}

TEST(Solids, GatherFindsWhatASearchOfEveryEdgeDoes) {
  Dice dice;
  Liquid liquid = coarse();
  std::vector<SolidId> ids = litter(liquid, dice, 400);
  const Solids& solids = liquid.state().solids;
  for (int trial = 0; trial < 120; ++trial) {
    EXPECT_TRUE(liquid.remove_solid(ids.back()));
    ids.pop_back();
    const Bounds bounds = Bounds::around(wide(dice.within(100)), 12);
    std::vector<std::uint32_t> expected, found;
    for (const SolidId id : ids) {
      const Frame& frame = solids.frame_of(solids.solid(id.index));
      for (const Segment& edge : solids.solid(id.index).outline.edges()) {
        if (meets({frame.to_world(edge.a), frame.to_world(edge.b)}, bounds)) {
          expected.push_back(id.index);
        }
      }
    }
    std::ranges::sort(expected);
    for (const Edge& edge : gathered(solids, bounds)) found.push_back(edge.solid);
    ASSERT_EQ(found, expected);
  }
}

TEST(Solids, AnEdgeThatPassesThroughDuringAStepIsGathered) {
  Liquid liquid = coarse();
  const BodyId body = must(liquid.add_body({.motion = {.velocity = {300, 0}, .spin = 3000}}));
  const SolidId paddle = must(liquid.add_solid(Chain{{{20, 0}, {30, 0}}}, {.body = body}));
  const State& state = liquid.state();
  const Body& it = state.solids.bodies[body.index];
  const auto check = [&] {
    for (const double part : {0.0, 0.3, 0.5, 1.0}) {
      const double angle = std::atan2(it.frame.turn.y, it.frame.turn.x) + part * it.velocity.turn;
      const Point tip = it.frame.position + Point{it.velocity.x * part, 0} +
                        Point{std::cos(angle), std::sin(angle)} * 30;
      const auto edges = gathered(state.solids, Bounds::around(tip, 0.01), Moment::End);
      ASSERT_EQ(edges.size(), 1u);
      EXPECT_EQ(state.solids.solid_id(edges[0].solid), paddle);
    }
  };
  for (int tick = 0; tick < 10; ++tick)
    tick_solids(
        liquid, [] {}, check);
}

TEST(Solids, ALongEdgeIsCutShortAndStaysExact) {
  Liquid liquid = must(Liquid::create());
  must(liquid.add_solid(Chain{{{-10000, -5000}, {10000, 5000}}}));
  const Point on = liquid.state().scale.place({9000, 4500});
  const auto edges = gathered(liquid.state().solids, Bounds::around(on, 8));
  ASSERT_EQ(edges.size(), 1u);
  EXPECT_LT(length(edges[0].b - edges[0].a), 120);
  EXPECT_TRUE((Segment{wide(edges[0].a), wide(edges[0].b)}.near({8, 8}, 1e-5)));
  EXPECT_TRUE(gathered(liquid.state().solids, Bounds::around(on + Point{0, 20}, 8)).empty());
}

TEST(Solids, FiltersLetSubstancesThrough) {
  Liquid liquid = coarse();
  const SolidId grate = must(liquid.add_solid(Circle{{}, 5, 3}, {.passes = SubstanceId::Oil}));
  const State& state = liquid.state();
  EXPECT_TRUE(covers(liquid, {4, 0}));
  EXPECT_FALSE(covers(liquid, {2, 0}));
  EXPECT_FALSE(covers(liquid, {4, 0}, SubstanceId::Oil));
  EXPECT_FALSE(state.solids.admits(state.scale.place({5.05f, 0}), SubstanceId::Water));
  EXPECT_TRUE(state.solids.admits(state.scale.place({5.15f, 0}), SubstanceId::Water));
  EXPECT_TRUE(state.solids.blocked({0, 0}, {9, 0}, SubstanceId::Water));
  EXPECT_FALSE(state.solids.blocked({0, 0}, {9, 0}, SubstanceId::Oil));
  ASSERT_TRUE(liquid.set_passes(grate, SubstanceId::Water));
  EXPECT_FALSE(covers(liquid, {4, 0}));
}

TEST(Bodies, AMispredictionIsSweptTheShortWayRound) {
  Liquid liquid = coarse();
  const BodyId body = must(liquid.add_body({.motion = {.pose = {{}, 178}}}));
  must(liquid.add_solid(Circle{{}, 2}, {.body = body}));
  const Body& it = liquid.state().solids.bodies[body.index];
  const Frame before = it.frame;
  ASSERT_TRUE(liquid.set_motion(body, {{{3, 0}, -178}, {60, 0}, 120}));
  EXPECT_EQ(it.frame, before);
  EXPECT_EQ(must(liquid.motion(body)).pose.angle, -178);
  const int steps = liquid.state().scale.steps;
  tick_solids(
      liquid, [] {},
      [&] {
        EXPECT_NEAR(it.next.position.x - it.frame.position.x, 4.0 / steps, 1e-6);
        EXPECT_NEAR(cross(it.frame.turn, it.next.turn), sine(6.0 / steps), 1e-6);
      });
  const Motion after = must(liquid.motion(body));
  EXPECT_NEAR(after.pose.position.x, 4, 1e-5);
  EXPECT_NEAR(after.pose.angle, -176, 1e-4);
  EXPECT_FLOAT_EQ(after.velocity.x, 60);

  ASSERT_TRUE(liquid.set_motion(body, {{{40, 0}, 0}}));
  EXPECT_TRUE(covers(liquid, {40, 0}));
}

TEST(Bodies, MoveArrivesAndStops) {
  Liquid liquid = coarse({0, -10});
  const BodyId body = must(liquid.add_body({.mass = {.center = {2, 1}}}));
  const Pose to{{30, 0}, 40};
  ASSERT_TRUE(liquid.move(body, to));
  EXPECT_EQ(must(liquid.motion(body)).pose, Pose{});
  for (int tick = 0; tick < 3; ++tick) {
    tick_solids(liquid);
    EXPECT_EQ(must(liquid.motion(body)).pose, to);
  }
  EXPECT_TRUE(liquid.state().solids.moving().empty());
  EXPECT_TRUE(liquid.state().solids.stirred().empty());
}

TEST(Bodies, OneWithMassFallsAndTurnsAboutItsCentre) {
  Liquid liquid = coarse({0, -10});
  const BodyId body = must(liquid.add_body({{.spin = 180}, {1, 1, {2, 0}}}));
  for (int tick = 0; tick < 60; ++tick) tick_solids(liquid);
  const Motion motion = must(liquid.motion(body));
  EXPECT_NEAR(motion.velocity.y, -10, 1e-4);
  EXPECT_NEAR(motion.pose.position.y, -5, 0.1);
  EXPECT_NEAR(motion.pose.position.x, 4, 1e-4);
  EXPECT_NEAR(motion.pose.angle, 180, 1e-3);
}

TEST(Bodies, NoPartOutrunsTheSpeedLimit) {
  Liquid liquid = coarse();
  const BodyId body = must(liquid.add_body({{{}, {3e38f, 0}, 3e38f}, {1, 0}}));
  must(liquid.add_solid(Chain{{{0, 0}, {500, 0}}}, {.body = body}));
  const Body& it = liquid.state().solids.bodies[body.index];
  const auto check = [&] {
    EXPECT_LE(length(it.next.to_world({500, 0}) - it.frame.to_world({500, 0})), kMaxSpeed + 1e-6);
    EXPECT_NEAR(length(it.next.turn), 1, 1e-15);
  };
  for (int tick = 0; tick < 5; ++tick)
    tick_solids(
        liquid, [] {}, check);
}

TEST(Bodies, PushIsTheChangeOfMomentumInTheHostsUnits) {
  Liquid liquid = must(Liquid::create({.gravity = {}}));
  const BodyId body = must(liquid.add_body({.mass = {0.3f, 0.02f}}));
  tick_solids(liquid, [&] { liquid.state().solids.bodies[body.index].take({2, 0, 5}); });
  const Motion motion = must(liquid.motion(body));
  EXPECT_GT(motion.velocity.x, 0);
  EXPECT_NEAR(must(liquid.push(body)).impulse.x, 0.3 * motion.velocity.x, 1e-7);
  EXPECT_NEAR(must(liquid.push(body)).angular_impulse, 0.02 * motion.spin * kRadiansPerDegree,
              1e-7);
}

TEST(Bodies, AHeldBodyIsSeenToBeHeldAndAKickIsNotPlayedAgain) {
  Liquid liquid = coarse({0, -10});
  const BodyId body = add_crate(liquid);
  Body& it = liquid.state().solids.bodies[body.index];
  const double g = -liquid.state().scale.acceleration({0, -10}).y;
  for (int tick = 0; tick < 4; ++tick) {
    ASSERT_TRUE(liquid.set_motion(body, {}));
    tick_solids(liquid, [&] { it.take({0, 4 * 20 * g, 8 * g}); });
  }
  EXPECT_NEAR(it.acceleration.y, -20 * g, g * 1e-6);
  EXPECT_NEAR(must(liquid.motion(body)).velocity.y, 0, 1e-5);
  EXPECT_NEAR(must(liquid.motion(body)).spin, 0, 1e-5);

  ASSERT_TRUE(liquid.set_motion(body, {.velocity = {50, 0}}));
  tick_solids(liquid);
  EXPECT_NEAR(must(liquid.motion(body)).velocity.x, 50, 0.4);
}

TEST(Bodies, ASlowOneStirsOnceInATenthOfACell) {
  Liquid liquid = coarse();
  const BodyId body = must(liquid.add_body({.motion = {.velocity = {0.6f, 0}}}));
  must(liquid.add_solid(Circle{{}, 2}, {.body = body}));
  std::size_t stirs = 0;
  for (int tick = 0; tick < 100; ++tick) {
    tick_solids(liquid);
    stirs += liquid.state().solids.stirred().size();
  }
  EXPECT_NEAR(static_cast<double>(stirs), 10, 1);
}

TEST(Bodies, SleepingLiquidHoldsOneUpUntilItIsPushed) {
  for (const bool hosted : {false, true}) {
    Liquid liquid = coarse({0, -10});
    const BodyId body = add_crate(liquid);
    State& state = liquid.state();
    Body& it = state.solids.bodies[body.index];
    const double weight = -4 * state.scale.acceleration({0, -10}).y;
    Motion engine;
    const auto tick = [&](bool awake, float shove) {
      if (hosted) liquid.set_motion(body, engine);
      tick_solids(liquid, [&] {
        if (awake) it.take({0, 0.97 * weight, 0});
        it.wetted = awake;
      });
      const Vec2 impulse = must(liquid.push(body)).impulse;
      engine.velocity = engine.velocity + impulse * 0.25f + Vec2{shove, -10} * kTick;
      engine.pose.position = engine.pose.position + engine.velocity * kTick;
    };
    for (int i = 0; i < 5; ++i) tick(true, 0);
    state.swarm.tiles.push_back({.asleep = true});
    for (int i = 0; i < 600; ++i) {
      tick(false, 0);
      ASSERT_TRUE(must(liquid.push(body)).resting);
      ASSERT_TRUE(state.solids.stirred().empty());
    }
    EXPECT_NEAR(must(liquid.push(body)).impulse.y, 40 * kTick, 1e-4);
    if (hosted) {
      int ticks = 0;
      for (; ticks < 60 && state.solids.stirred().empty(); ++ticks) tick(false, 5);
      EXPECT_LT(ticks, 20);
    }
    state.swarm.tiles.clear();
    tick(false, 0);
    EXPECT_EQ(must(liquid.push(body)).impulse, Vec2{});
  }
}

TEST(Bodies, BadCallsAreRefusedAndChangeNothing) {
  Liquid liquid = coarse();
  const BodyId gone = add_crate(liquid);
  const SolidId part = must(liquid.add_solid(Circle{{}, 1}, {.body = gone}));
  ASSERT_TRUE(liquid.remove_body(gone));
  const BodyId body = must(liquid.add_body({.user = 9}));
  const std::string before = saved(liquid.state().solids);
  for (const BodyId bad : {gone, BodyId{}, BodyId{0, 1}, BodyId{77, 1}}) {
    EXPECT_THAT(fault(liquid.move(bad, {})), HasSubstr("'body'"));
  }
  EXPECT_THAT(fault(liquid.solid(part)), HasSubstr("'solid'"));
  EXPECT_THAT(fault(liquid.add_solid(Circle{{}, 1}, {.body = gone})), HasSubstr("'body'"));
  EXPECT_THAT(fault(liquid.teleport(body, {{1e20f, 0}})), HasSubstr("'position'"));
  EXPECT_THAT(fault(liquid.move(body, {{}, kNan})), HasSubstr("'angle'"));
  EXPECT_THAT(fault(liquid.set_motion(body, {{{99, 0}}, {kNan, 0}})), HasSubstr("'velocity'"));
  EXPECT_THAT(fault(liquid.add_body({.motion = {.spin = kNan}})), HasSubstr("'spin'"));
  EXPECT_THAT(fault(liquid.set_mass(body, {1, -1})), HasSubstr("'inertia'"));
  EXPECT_EQ(saved(liquid.state().solids), before);
  EXPECT_THAT(liquid.bodies(), testing::ElementsAre(std::pair{body, 9}));
}

TEST(SolidSnapshots, GoOnExactly) {
  Dice dice;
  Liquid first = coarse({0, -10}), second = coarse({0, -10});
  litter(first, dice, 150);
  ASSERT_TRUE(first.build(must(first.add_mask({{}, 1, 50, 40})), Circle{{20, 20}, 12}));
  set_wall_discs(first.state(), std::array{Point{1, 2}, Point{-30, 9}});
  ASSERT_TRUE(first.move(add_crate(first), {{5, 5}, 20}));
  const std::string bytes = saved(first.state().solids);
  Reader reader(bytes);
  reader(second.state().solids);
  ASSERT_TRUE(reader.ok()) << reader.fault();
  for (Liquid* liquid : {&first, &second}) {
    Dice again;
    litter(*liquid, again, 40);
  }
  EXPECT_EQ(saved(first.state().solids), saved(second.state().solids));
  const Bounds all = Bounds::around({}, 150);
  EXPECT_TRUE(same(gathered(first.state().solids, all), gathered(second.state().solids, all)));
}

TEST(SolidSnapshots, DamageIsRefusedOrHarmless) {
  Liquid liquid = coarse({0, -10});
  ASSERT_TRUE(liquid.set_motion(add_crate(liquid), {.spin = 30}));
  ASSERT_TRUE(liquid.build(must(liquid.add_mask({{}, 1, 3, 2})), Circle{{}, 2}));
  set_wall_discs(liquid.state(), std::array{Point{1, 2}});
  const std::string bytes = saved(liquid.state().solids);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    Reader cut(std::string_view(bytes).substr(0, i));
    cut(liquid.state().solids);
    ASSERT_FALSE(cut.ok());
    std::string damaged = bytes;
    damaged[i] = static_cast<char>(damaged[i] ^ 0x7e);
    Reader reader(damaged);
    reader(liquid.state().solids);
    tick_solids(liquid);
    for (const Edge& edge : gathered(liquid.state().solids, Bounds::around({}, 8))) {
      ASSERT_LT(length(edge.a) + length(edge.b), 400) << i;
    }
  }
}

}  // namespace
}  // namespace virga::liquid::test
