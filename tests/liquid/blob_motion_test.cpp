// Blobs against the laws of mechanics.
#include "liquid/blobs_support.hpp"

namespace virga::liquid::test {
namespace {

class EachForm : public testing::TestWithParam<SubstanceId> {};
INSTANTIATE_TEST_SUITE_P(Blobs, EachForm, testing::Values(Jelly, Stone));

float angular_momentum(const Measure& it) { return it.inertia * it.spin * kDegree; }

TEST_P(EachForm, FallsFreely) {
  Liquid liquid = must(Liquid::create({.spacing = kGap}));
  blob(liquid, box(0, 0, 0.5f, 0.5f), GetParam(), {1, 2});
  const auto before = places(liquid);
  run(liquid, 60);
  EXPECT_THAT(measure(liquid).velocity, is_near({1, -8}, 1e-3));
  EXPECT_THAT(measure(liquid).center, is_near({1.25f, 2.25f - 5}, 0.03));
  EXPECT_LT(distortion(before, places(liquid)), 1e-4);
}

TEST_P(EachForm, KeepsItsMomentumAndItsSpin) {
  Liquid liquid = weightless();
  blob(liquid, Polygon{{{0, 0}, {0.8f, 0}, {0, 0.5f}}}, GetParam(), {0.5f, -1}, 200);
  must(liquid.apply_impulse(Circle{{0.6f, 0}, 0.2f}, {0, 0.03f}));
  const Measure before = measure(liquid);
  run(liquid, 180);
  const Measure after = measure(liquid);
  EXPECT_THAT(after.velocity, is_near(before.velocity, 1e-3));
  EXPECT_THAT(after.center, is_near(before.center + before.velocity * 3, 5e-3));
  // A lattice's mass lies at its knots, a little farther out than its particles.
  EXPECT_NEAR(angular_momentum(after) / angular_momentum(before), 1,
              GetParam() == Jelly ? 0.05 : 1e-3);
}

TEST_P(EachForm, CollisionsKeepMomentum) {
  Liquid liquid = weightless();
  const GroupId hit = blob(liquid, Circle{{1, 0.1f}, 0.3f}, GetParam());
  blob(liquid, box(0, -0.2f, 0.4f, 0.2f), Ice, {3, 0});
  const Measure before = measure(liquid);
  run(liquid, 60);
  EXPECT_THAT(measure(liquid).velocity, is_near(before.velocity, 1e-3));
  EXPECT_NEAR(angular_momentum(measure(liquid)), angular_momentum(before),
              0.1 * std::abs(angular_momentum(before)));
  EXPECT_GT(measure(liquid, hit).velocity.x, 0.8 * before.velocity.x);
  EXPECT_GT(closest(liquid), 0.8 * kGap);
}

TEST_P(EachForm, StopsAtAThinWallAndReports) {
  Liquid liquid = weightless();
  must(liquid.add_solid(Chain{{{2, -9}, {2, 9}}}, {.report = true}));
  blob(liquid, Circle{{0, 0}, 0.25f}, GetParam(), {50, 0});
  const auto before = places(liquid);
  float fastest = 0;
  for (int tick = 0; tick < 240; ++tick) {
    liquid.step();
    for (const ContactEvent& it : liquid.events().contacts) fastest = std::max(fastest, it.speed);
    ASSERT_LT(measure(liquid).max.x, 2);
  }
  EXPECT_GT(fastest, 45);
  EXPECT_LT(length(measure(liquid).velocity), 50);
  EXPECT_LT(distortion(before, places(liquid)), 0.2 * kGap);
}

TEST_P(EachForm, CarriesABody) {
  Liquid liquid = basin(2);
  const GroupId plinth = blob(liquid, box(0.5f, 0, 1.5f, 0.3f), GetParam());
  const Rectangle crate{{0, 0}, {0.5f, 0.2f}};
  const Mass mass = must(mass_of(crate, 1));
  const BodyId body = must(liquid.add_body({.motion = {.pose = {{1, 0.5f}}}, .mass = mass}));
  must(liquid.add_solid(crate, {.body = body}));
  run(liquid, 300);
  EXPECT_NEAR(must(liquid.motion(body)).pose.position.y, 0.4f, 0.025f);
  EXPECT_NEAR(measure(liquid, plinth).center.y, 0.15f, 0.01f);
}

TEST_P(EachForm, FloatsAsArchimedesSays) {
  for (const float density : {0.4f, 0.9f}) {
    Liquid liquid = basin(2);
    redefine(liquid, GetParam(), [&](Substance& it) { it.density = density; });
    const GroupId raft = blob(liquid, box(0.4f, 0.4f, 1.6f, 1), GetParam());
    must(liquid.fill(box(0, 0, 2, 0.85f)));
    run(liquid, 240);
    const Measure floe = measure(liquid, raft);
    const float water = measure(liquid, Selection().of(Water)).area;
    double under = 0;
    for (int tick = 0; tick < 120; ++tick) {
      liquid.step();
      // The level is (water + under * area) / 2, and under is (level - bottom) / height.
      const float bottom = measure(liquid, raft).center.y - 0.3f;
      under += (water / 2 - bottom) / (0.6 - floe.area / 2) / 120;
    }
    EXPECT_NEAR(under, density, 0.07);
  }
}

TEST(Rigid, StoneSinksAndTakesInNoWater) {
  Liquid liquid = basin(1.5f);
  must(liquid.fill(box(0, 0, 1.5f, 0.8f)));
  const GroupId stone = blob(liquid, Circle{{0.75f, 2}, 0.25f}, Stone);
  const auto before = places(liquid, stone);
  run(liquid, 240);
  const Measure it = measure(liquid, stone);
  EXPECT_NEAR(it.min.y, kGap / 2, 0.1 * kGap);
  EXPECT_EQ(count(liquid, Selection(Circle{it.center, 0.22f}).of(Water)), 0u);
  EXPECT_LT(distortion(before, places(liquid, stone)), 1e-4);
}

TEST(Rigid, SlidesOnlyAboveTheAngleOfFriction) {
  for (const float slope : {0.5f, 0.7f, 1.0f}) {
    const Vec2 gravity = Vec2{slope, -1} * (10 / std::sqrt(1 + slope * slope));
    Liquid liquid = must(Liquid::create({.spacing = kGap, .gravity = gravity}));
    // The joints must not trip it.
    Chain floor;
    for (int i = -5; i < 40; ++i) floor.points.push_back({0.23f * static_cast<float>(i), 0});
    must(liquid.add_solid(floor));
    blob(liquid, box(0, 0, 0.6f, 0.2f), Stone);
    run(liquid, 60);
    const float speed = std::max(gravity.x + 0.6f * gravity.y, 0.0f);
    EXPECT_THAT(measure(liquid).velocity, is_near({speed, 0}, 0.04)) << slope;
    EXPECT_NEAR(measure(liquid).center.x, 0.3f + speed / 2, speed > 0 ? 0.04 : 1e-3) << slope;
  }
}

TEST(Rigid, AStackStandsAndSleeps) {
  Liquid liquid = basin(2);
  GroupId top;
  for (int i = 0; i < 6; ++i) {
    const float y = 0.35f * static_cast<float>(i);
    top = blob(liquid, box(0.7f, y, 1.2f, y + 0.3f), Stone);
  }
  EXPECT_TRUE(run_until_asleep(liquid));
  EXPECT_THAT(measure(liquid, top).center, is_near({0.95f, 1.65f}, 0.06));
  EXPECT_GT(closest(liquid), 0.9 * kGap);
  must(liquid.set_velocity(top, {0, 5}));
  run(liquid, 12);
  EXPECT_NEAR(measure(liquid, top).velocity.y, 3, 0.05);  // It wakes, and is not glued.
}

/// How far a column's middle sinks under its own weight.
float sag(float spacing, double tick) {
  Liquid liquid = basin(2, {.spacing = spacing, .tick = tick});
  redefine(liquid, Jelly, [](Substance& it) {
    it.damping = 1;
    it.friction = 0;
  });
  blob(liquid, box(0.7f, 0, 1.3f, 0.6f), Jelly);
  must(liquid.advance(2));
  return 0.3f - measure(liquid).center.y;
}

TEST(Elastic, StiffnessDependsOnNeitherSpacingNorTick) {
  // Waves of shear at 5 m/s, a bulk modulus three times that of shear, and g h^2 / (3 E), where
  // h lies between the middles of the outer rows.
  const double sinks = 10 * 0.57 * 0.57 / (3 * 3 * 25);
  EXPECT_NEAR(sag(0.05f, 1 / 60.0), sinks, 0.2 * sinks);
  EXPECT_NEAR(sag(0.02f, 1 / 60.0), sinks, 0.2 * sinks);
  EXPECT_NEAR(sag(0.05f, 1 / 400.0), sinks, 0.2 * sinks);
}

TEST(Elastic, BouncesAndGainsNoEnergy) {
  const auto rebound = [](SubstanceId substance) {
    Liquid liquid = basin(2);
    blob(liquid, Circle{{1, 0.8f}, 0.3f}, substance);
    run(liquid, 28);
    float highest = 0;
    for (int tick = 0; tick < 50; ++tick) {
      liquid.step();
      highest = std::max(highest, measure(liquid).center.y);
    }
    return (highest - 0.3f) / 0.5f;
  };
  for (const SubstanceId substance : {Jelly, Spring}) {
    EXPECT_THAT(rebound(substance), testing::AllOf(testing::Gt(0.25), testing::Lt(1)));
  }
}

TEST(Elastic, SpringWobblesLongerThanJelly) {
  const auto wobble = [](SubstanceId substance) {
    Liquid liquid = weightless();
    blob(liquid, box(-0.4f, -0.4f, 0.4f, 0.4f), substance);
    must(liquid.set_velocity(box(-1, -1, 0, 1), {0.5f, 0}));
    must(liquid.set_velocity(box(0, -1, 1, 1), {-0.5f, 0}));
    run(liquid, 60);
    float fastest = 0;
    for (const Vec2 v : liquid.velocities()) fastest = std::max(fastest, length(v));
    return fastest;
  };
  EXPECT_GT(wobble(Spring), 3 * wobble(Jelly));
}

TEST(Elastic, RecoversFromBeingTurnedInsideOut) {
  Liquid liquid = weightless();
  blob(liquid, box(-0.3f, -0.3f, 0.3f, 0.3f), Jelly);
  const auto before = places(liquid);
  must(liquid.set_velocity(box(-1, -1, 0, 1), {30, 0}));
  must(liquid.set_velocity(box(0, -1, 1, 1), {-30, 0}));
  run(liquid, 2);
  ASSERT_GT(distortion(before, places(liquid)), 0.2);
  run(liquid, 360);
  EXPECT_LT(distortion(before, places(liquid)), 0.05 * kGap);
}

TEST(Elastic, RecoversFromBeingScrambled) {
  Dice dice;
  for (int round = 0; round < 12; ++round) {
    Liquid liquid = weightless();
    const float radius = dice.between(0.3, 0.6);
    blob(liquid, Circle{{0, 0}, radius}, Jelly);
    const auto before = places(liquid);
    for (int blow = 0; blow < 8; ++blow) {
      must(liquid.set_velocity(Circle{dice.within(radius), 0.7f * radius}, dice.within(90)));
    }
    run(liquid, 20);
    must(liquid.set_velocity({}, {}));
    run(liquid, 400);
    EXPECT_LT(distortion(before, places(liquid)), kGap) << round;
  }
}

TEST(Elastic, AGapIsNotTied) {
  // A hairpin, whose arms lie in the same squares of the lattice.
  Liquid liquid = weightless();
  const GroupId pin = blob(liquid, Chain{{{1.5f, 0}, {0, 0}, {0, 0.1f}, {1.5f, 0.1f}}}, Jelly);
  must(liquid.set_velocity(box(0.5f, 0.05f, 2, 1), {0, 1}));
  must(liquid.set_velocity(box(0.5f, -1, 2, 0.05f), {0, -1}));
  run(liquid, 12);
  EXPECT_GT(measure(liquid, pin).max.y - measure(liquid, pin).min.y, 0.3);
}

TEST(Elastic, ARopeHangsOverAPeg) {
  Liquid liquid = must(Liquid::create({.spacing = kGap}));
  must(liquid.add_solid(Circle{{0, 0}, 0.2f}));
  blob(liquid, Chain{{{-1.5f, 0.25f}, {1.5f, 0.25f}}}, Jelly);
  run(liquid, 360);
  const Measure rope = measure(liquid);
  EXPECT_NEAR(rope.max.y, 0.225f, 0.03f);
  EXPECT_LT(rope.min.y, -1.1f);
  EXPECT_GT(rope.min.y, -1.7f);
}

// Barriers.

/// A ring of particles, in order, round some water.
std::vector<ParticleId> balloon(Liquid& liquid, SubstanceId substance, Vec2 center, Vec2 velocity) {
  redefine(liquid, substance, [](Substance& it) { it.barrier = true; });
  std::vector<Vec2> ring;
  for (int i = 0; i < 50; ++i) {
    const float angle = 7.2f * kDegree * static_cast<float>(i);
    ring.push_back(center + Vec2{std::cos(angle), std::sin(angle)} * 0.4f);
  }
  must(liquid.add(ring, {{.substance = substance}, velocity}));
  must(liquid.fill(Circle{center, 0.36f}, {.velocity = velocity}));
  return found(liquid, Selection().of(substance));
}

TEST_P(EachForm, ABalloonKeepsItsWater) {
  Liquid liquid = basin(3);
  const auto skin = balloon(liquid, GetParam(), {1, 1.5f}, {4, -3});
  for (int second = 0; second < 4; ++second) {
    run(liquid, 60);
    const auto ring = places(liquid, std::span(skin));
    for (const Vec2 p : places(liquid, Selection().of(Water))) ASSERT_TRUE(encloses(ring, p));
  }
}

TEST_P(EachForm, ALightBalloonLandsCalmly) {
  Liquid liquid = basin(3);
  redefine(liquid, GetParam(), [](Substance& it) { it.density = 0.1f; });
  balloon(liquid, GetParam(), {1.5f, 1.5f}, {});
  run(liquid, 180);
  for (const Vec2 v : liquid.velocities()) ASSERT_LT(length(v), 5);
}

TEST_P(EachForm, AFastJetDoesNotCrossABarrier) {
  Liquid liquid = weightless();
  redefine(liquid, GetParam(), [](Substance& it) { it.barrier = true; });
  const GroupId sheet = blob(liquid, Chain{{{1, -1.5f}, {1, 1.5f}}}, GetParam());
  must(liquid.fill(box(0, -0.1f, 0.2f, 0.1f), {.velocity = {30, 0}}));
  const float momentum = measure(liquid).velocity.x;
  run(liquid, 4);
  auto behind = places(liquid, sheet);
  behind.insert(behind.end(), {{-9, behind.back().y}, {-9, behind.front().y}});
  for (const Vec2 p : places(liquid, Selection().of(Water))) EXPECT_TRUE(encloses(behind, p));
  EXPECT_NEAR(measure(liquid).velocity.x, momentum, 0.05 * momentum);
  EXPECT_GT(measure(liquid, sheet).velocity.x, 0.5 * momentum);
}

TEST(Barrier, ACupKeepsItsLevel) {
  Liquid liquid = basin(2);
  redefine(liquid, Stone, [](Substance& it) { it.barrier = true; });
  blob(liquid, Chain{{{0.475f, 1}, {0.475f, 0.025f}, {1.525f, 0.025f}, {1.525f, 1}}}, Stone);
  must(liquid.fill(box(0.5f, 0.05f, 1.5f, 0.65f)));
  const Measure before = measure(liquid, Selection().of(Water));
  run(liquid, 240);
  EXPECT_EQ(count(liquid, Selection(box(0.47f, 0.02f, 1.53f, 1)).of(Water)), before.count);
  EXPECT_NEAR(measure(liquid, Selection().of(Water)).center.y, before.center.y, 0.7 * kGap);
}

TEST(Barrier, AnEmptyCupOfStoneFloats) {
  Liquid liquid = basin(2.5f);
  redefine(liquid, Stone, [](Substance& it) { it.barrier = true; });
  must(liquid.fill(box(0, 0, 2.5f, 0.6f)));
  const GroupId cup =
      blob(liquid, Chain{{{0.5f, 1.1f}, {0.5f, 0.65f}, {2, 0.65f}, {2, 1.1f}}}, Stone);
  run(liquid, 300);
  const Measure it = measure(liquid, cup);
  const float level = 0.6f + it.mass / 2.5f, draught = it.mass / 1.55f;
  EXPECT_NEAR(it.min.y - kGap / 2, level - draught, kGap);
  EXPECT_EQ(count(liquid, Selection(Rectangle{it.center + Vec2{0, 0.12f}, {1.3f, 0.3f}}).of(Water)),
            0u);
}

}  // namespace
}  // namespace virga::liquid::test
