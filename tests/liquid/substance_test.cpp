// Viscosity, density, friction, tension, mixing and repulsion, each against a formula or a law.
#include "flow_support.hpp"

namespace virga::liquid::test {
namespace {

class Viscosity : public testing::TestWithParam<float> {};

TEST_P(Viscosity, GivesPoiseuillesFlowBetweenTwoWalls) {
  const float width = 0.32f;
  Liquid liquid = wakeful();
  const SubstanceId syrup = must(liquid.add_substance({.name = "syrup", .viscosity = GetParam()}));
  for (const float x : {0.0f, width}) must(liquid.add_solid(Chain{{{x, 9}, {x, -9}}}));
  must(liquid.fill(box(0, 0, width, 8), of(syrup)));
  run(liquid, 40);
  const double speed = kGravity * width * width / (12 * GetParam());
  EXPECT_NEAR(-must(liquid.measure(box(0, 2, width, 4))).velocity.y, speed, 0.15 * speed);
}
INSTANTIATE_TEST_SUITE_P(OilToHoney, Viscosity, testing::Values(0.05f, 0.2f, 1.0f));

TEST(Substance, HoneyKeepsTurningAsItFlies) {
  Liquid liquid = wakeful({.spacing = kFine, .gravity = {}});
  must(liquid.fill(Circle{{}, 0.4f}, {.stuff = {.substance = Honey}, .spin = 90}));
  run(liquid, 60);
  EXPECT_GT(must(liquid.measure()).spin, 60);
}

TEST(Substance, OilRisesThroughWater) {
  Liquid liquid = wakeful();
  must(liquid.add_solid(walls(0, 0, 1, 2)));
  must(liquid.fill(box(0, 0, 1, 0.3f), of(Oil)));
  must(liquid.fill(box(0, 0.3f, 1, 0.6f)));
  run(liquid, 900);
  EXPECT_NEAR(must(liquid.measure(Selection().of(Water))).center.y, 0.15, kFine);
  EXPECT_NEAR(must(liquid.measure(Selection().of(Oil))).center.y, 0.45, kFine);
}

TEST(Substance, ColumnsOfEqualWeightBalanceInAUTube) {
  Liquid liquid = wakeful();
  const SubstanceId light = must(liquid.add_substance({.name = "light", .density = 0.5f}));
  must(liquid.add_solid(walls(0, 0, 0.6f, 2)));
  must(liquid.add_solid(Chain{{{0.3f, 0.1f}, {0.3f, 2}}}));
  must(liquid.fill(box(0, 0, 0.6f, 0.5f)));
  must(liquid.fill(box(0, 0.5f, 0.3f, 0.9f), of(light)));
  run(liquid, 900);
  EXPECT_NEAR(level(liquid, box(0.3f, 0, 0.6f, 2)), 0.6, kFine);
}

TEST(Substance, PouredSandPilesAtItsAngleOfFrictionAndStays) {
  for (const float friction : {0.4f, 0.65f}) {
    Liquid liquid = wakeful();
    const SubstanceId grit = must(liquid.add_substance({.name = "grit", .friction = friction}));
    must(liquid.add_solid(Chain{{{-3, 0}, {3, 0}}}));
    const TapId tap = must(liquid.add_tap({{0, 0.7f}, {0, -1}, 200, {.substance = grit}}));
    run(liquid, 420);
    must(liquid.remove_tap(tap));
    run(liquid, 300);
    // A triangle of area A and slope s has its centre at a third of its height, sqrt(A s).
    const Measure pile = must(liquid.measure());
    EXPECT_NEAR(9 * pile.center.y * pile.center.y / pile.area, friction, 0.25 * friction);
    run(liquid, 180);
    EXPECT_NEAR(must(liquid.measure()).center.y, pile.center.y, 0.01 * pile.center.y);
  }
}

TEST(Substance, SandBearsAStoneThatWouldSinkInALiquid) {
  Liquid liquid = wakeful();
  must(liquid.add_solid(walls(0, 0, 1.6f, 2)));
  must(liquid.fill(box(0, 0, 1.6f, 0.6f), of(Sand)));
  const Rectangle slab{{}, {0.4f, 0.16f}};
  const BodyId body = must(
      liquid.add_body({.motion = {.pose = {{0.8f, 0.7f}}}, .mass = must(mass_of(slab, 2.5f))}));
  must(liquid.add_solid(slab, {.body = body}));
  run(liquid, 240);
  EXPECT_GT(must(liquid.motion(body)).pose.position.y, 0.58);
}

TEST(Substance, HoneyDragsALightBodyAndStaysCalm) {
  Liquid liquid = wakeful();
  must(liquid.add_solid(walls(0, 0, 1.6f, 2)));
  const Circle wheel{{}, 0.15f};
  const BodyId body = must(liquid.add_body(
      {.motion = {.pose = {{0.8f, 0.6f}}, .spin = 720}, .mass = must(mass_of(wheel, 0.1f))}));
  must(liquid.add_solid(wheel, {.body = body}));
  must(liquid.fill(box(0, 0, 1.6f, 0.6f), of(Honey)));
  run(liquid, 180);
  EXPECT_LT(std::abs(must(liquid.motion(body)).spin), 30);
  EXPECT_LT(top_speed(liquid), 0.5);
}

TEST(Substance, TensionRoundsADropAndHoldsUpAPuddle) {
  Liquid space = wakeful({.spacing = kFine, .gravity = {}});
  must(space.fill(box(0, 0, 0.6f, 0.2f), of(Mercury)));
  run(space, 300);
  // No shape has less inertia for its area than a disc; this rectangle had 1.75 times as much.
  const Measure drop = must(space.measure());
  EXPECT_NEAR(drop.inertia / (drop.mass * drop.area / (2 * std::numbers::pi)), 1, 0.12);

  const auto height = [](SubstanceId substance) {
    Liquid liquid = wakeful();
    must(liquid.add_solid(walls(-4, 0, 4, 2)));
    must(liquid.fill(box(-0.2f, 0, 0.2f, 0.3f), of(substance)));
    run(liquid, 300);
    return level(liquid);
  };
  EXPECT_GT(height(Mercury), 5 * kFine);
  EXPECT_LT(height(Water), 2 * kFine);
}

TEST(Substance, MercuryAndSlimeComeToRestInWaterAtAnySpacing) {
  for (const SubstanceId substance : {Mercury, Slime}) {
    for (const float spacing : {kFine, 0.1f}) {
      Liquid liquid = must(Liquid::create({.spacing = spacing}));
      must(liquid.add_solid(walls(0, 0, 30 * spacing, 80 * spacing)));
      must(liquid.fill(box(0, 0, 30 * spacing, 14 * spacing)));
      must(liquid.fill(box(8 * spacing, 14 * spacing, 22 * spacing, 26 * spacing), of(substance)));
      run(liquid, 1500);
      EXPECT_LT(rms_speed(liquid), 0.03) << spacing;
    }
  }
}

TEST(Substance, LiquidsOfUnlikeDensityTouchAndReact) {
  Liquid liquid = wakeful();
  must(liquid.add_solid(walls(0, 0, 1, 2)));
  must(liquid.fill(box(0, 0, 1, 0.2f), of(Lava)));
  must(liquid.fill(box(0, 0.2f, 1, 0.4f)));
  run(liquid, 180);
  must(liquid.add_reaction({Water, Lava, std::nullopt, Stone}));
  run(liquid, 2);
  // The two meet along 50 spacings.
  EXPECT_GT(count(liquid, Selection().of(Stone)), 40);
}

TEST(Substance, PaintMixesToItsMeanColourAndWaterDoesNot) {
  const auto reds = [](SubstanceId substance) {
    Liquid liquid = wakeful();
    must(liquid.add_solid(walls(0, 0, 0.2f, 2)));
    must(liquid.fill(box(0, 0, 0.2f, 0.06f), {.stuff = {substance, Color{1, 0, 0, 1}}}));
    must(liquid.fill(box(0, 0.06f, 0.2f, 0.24f), {.stuff = {substance, Color{0, 0, 1, 1}}}));
    run(liquid, 900);
    std::vector<int> levels;
    for (const std::uint32_t color : liquid.colors())
      levels.push_back(static_cast<int>(color & 255));
    return levels;
  };
  EXPECT_THAT(reds(Paint), testing::Each(testing::AllOf(testing::Gt(64 - 9), testing::Lt(64 + 9))));
  EXPECT_THAT(reds(Water), testing::Each(testing::AnyOf(0, 255)));
}

TEST(Substance, GroupsThatRepelKeepAGap) {
  const auto touching = [](float repulsion) {
    Liquid liquid = wakeful();
    const SubstanceId stuff = must(liquid.add_substance({.name = "shy", .repulsion = repulsion}));
    must(liquid.add_solid(walls(0, 0, 1, 2)));
    const Made left = must(
        liquid.fill(box(0, 0, 0.3f, 0.6f), {{.substance = stuff, .group = liquid.add_group()}}));
    must(liquid.fill(box(0.7f, 0, 1, 0.4f), {{.substance = stuff, .group = liquid.add_group()}}));
    run(liquid, 240);
    const auto points = copy(liquid.positions());
    return std::count_if(points.begin(), points.begin() + left.count, [&](Vec2 a) {
      return std::any_of(points.begin() + left.count, points.end(),
                         [a](Vec2 b) { return length(a - b) < 1.2f * kFine; });
    });
  };
  EXPECT_GT(touching(0), 15);
  EXPECT_LT(touching(1), 3);
}

}  // namespace
}  // namespace virga::liquid::test
