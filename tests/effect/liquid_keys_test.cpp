// The keys of liquid: what each does, and what is refused.
#include "support/tank.hpp"

namespace virga::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

const std::string kWeightless = liquid_layer("spacing = 0.05\ngravity = [0, 0]");

liquid::Liquid& liquid_of(Scene& scene) { return *must(scene.world.liquid(scene.id)); }

std::uint32_t count_of(Scene& scene, std::string_view substance) {
  const liquid::Liquid& all = liquid_of(scene);
  return must(all.measure(liquid::Selection().of(must(all.find_substance(substance))))).count;
}

TEST(LiquidKeys, ErrorsGiveFileLineAndKey) {
  // A layer's own keys start on line 4, and those of its first table on line 5.
  const auto with = [](const std::string& list, const std::string& keys) {
    return liquid_layer(part(list, keys));
  };
  const std::string unit = box(0, 0, 1, 1);
  const std::vector<std::array<std::string, 3>> cases{
      {liquid_layer("spacng = 1"), "4", "did you mean 'spacing'?"},
      {liquid_layer("spacing = 0"), "4", "'spacing' of liquid has 0, but must be at least"},
      {liquid_layer("spacing = 'time'"), "4", "'time' has no value yet"},
      {liquid_layer("gravity = 'random()'"), "4", "random() has no value yet"},
      {liquid_layer("surface = { style = 'glass' }"), "4", "'style' of surface cannot be 'glass'"},
      {with("fill", ""), "4", "fill needs the key 'shape'"},
      {with("fill", "shape = { type = 'sphere' }"), "5", "unknown shape 'type' 'sphere'"},
      {with("fill", box(0, 0, 0, 1)), "5", "'shape' of fill is not a usable box"},
      {with("fill", box(0, 0, 900, 900)), "5", "past the limit of 16777216"},
      {with("fill", unit + "substance = 'hony'"), "6", "did you mean 'honey'?"},
      {with("fill", "shape = { type = 'polygon', points = [[0, 0], [1, 1], [1, 0], [0, 1]] }"), "5",
       "'shape' of fill is not a usable polygon"},
      {with("fill", "shape = { type = 'chain', points = [1, 2] }"), "5", "must be [x, y]"},
      {with("fill", "shape = { type = 'chain', points = [] }"), "5", "not a usable chain"},
      {with("tap", "rate = 1\ndirection = [0, 0]"), "6", "'direction' of tap must point"},
      {with("tap", "rate = 1\nspeed = 0"), "6", "'speed' of tap must not be zero"},
      {with("tap", "rate = 1\nvelocity = [1, 0]\nspeed = 1"), "6", "takes the place of"},
      {with("tap", "rate = 1\nstart = 2\nstop = 1"), "7", "must not be before 'start'"},
      {with("tap", "rate = 1e6"), "5", "'rate' of tap cannot be used"},
      {with("tap", "rate = 100\nspeed = 1e-6"), "5", "4096"},
      {with("tap", "rate = 1\nposition = [1e20, 0]"), "6", "'position' of tap cannot be used"},
      {with("fill", "shape = { type = 'box', size = [1e7, 1e-5] }"), "5", "too large to fill"},
      {with("mask", "size = 1\ncenter = [1e20, 0]"), "6", "'center' of mask cannot be used"},
      {liquid_layer("bounds = { size = 1e20 }"), "4", "'bounds' of liquid cannot be used"},
      {"[[collider]]\n" + unit + "position = [1e20, 0]" + layer(""), "3", "'position' of collider"},
      {with("drain", unit + "substances = 3"), "6", "a name in quotes, or a list"},
      {with("reaction", "a = 'oil'\nb = 'oil'"), "6", "must differ"},
      {with("mask", "size = 1000\npixel = 0.001"), "5", "past the limit of 67108864"},
      {with("mask", "size = 0.1\npixel = 1e-4"), "6", "'pixel' of mask does not suit"},
      {with("mask", "size = 1\nimage = 'gone.png'"), "6", "cannot read the file"},
      {"duration = 1" + with("fill", unit + "time = 2"), "6", "before the end"},
      {"[substance.goo]\ndensity = 99" + layer(""), "2", "'density' of substance has 99"},
      {"[substance.goo]\nlike = 'gloop'" + layer(""), "2", "unknown substance 'gloop'"},
      {"[substance]\ngoo = 1" + layer(""), "2", "must be a table"},
      {"[[collider]]\n" + unit + "passes = ['watr']" + layer(""), "3", "did you mean 'water'?"},
      {"[[collider]]\nshape = { type = 'plane', normal = [0, 0, 1] }" + liquid_layer(), "2",
       "'normal'"},
      {"[[preview.body]]\nshape = { type = 'line' }" + layer(""), "2", "has no area"},
  };
  for (const auto& [text, line, cause] : cases) {
    EXPECT_THAT(load_error(text), AllOf(StartsWith("fx.toml:" + line + ": "), HasSubstr(cause)))
        << text;
  }
}

TEST(LiquidKeys, AFillHasOneParticleInEachSquareOfAnyShape) {
  const std::vector<std::pair<std::string, double>> areas{
      {"'box', size = [2, 1], angle = 30", 2},
      {"'circle', radius = 1", M_PI},
      {"'ring', radius = 1, inner_radius = 0.5", 0.75 * M_PI},
      {"'capsule', from = [0, 0], to = [1, 0], radius = 0.5", 1 + M_PI / 4},
      {"'polygon', points = [[0, 0], [0, 2], [1, 1], [2, 2], [2, 0]]", 3},
      {"'line', from = [0, 0], to = [3, 4]", 5 * 0.05},
      {"'ring', radius = 1", 2 * M_PI * 0.05}};
  for (const auto& [shape, area] : areas) {
    Scene scene(kWeightless + part("fill", "shape = { type = " + shape + " }"));
    const double count = area / (0.05 * 0.05);
    EXPECT_NEAR(scene.read().size(), count, 0.03 * count) << shape;
    EXPECT_NEAR(scene.info().peak, count, 0.03 * count) << shape;
  }
}

TEST(LiquidKeys, AFillAppearsMovesAndExpiresOnTime) {
  Scene scene(kWeightless +
              part("fill", box(0, 0, 0.5, 0.5) + "time = 0.5\nlifetime = 1\nvelocity = [2, 0]\n"
                                                 "color = '#ff0000'\ngroup = 'drop'"));
  EXPECT_EQ(scene.at(0.45).size(), 0u);
  const Particles flying = scene.at(1);
  ASSERT_EQ(flying.size(), 100u);
  EXPECT_THAT(center_of(flying), IsNear(vec(1, 0), 0.01));
  EXPECT_EQ(flying[0].color, (Color{1, 0, 0, 1}));
  EXPECT_NEAR(flying[0].age, 0.5, 1e-3);
  EXPECT_EQ(must(liquid_of(scene).measure(must(scene.world.group(scene.id, "drop")))).count, 100u);
  EXPECT_EQ(scene.at(1.55).size(), 0u);
}

TEST(LiquidKeys, ATapPoursTheIntegralOfItsRate) {
  Scene scene(kWeightless +
              part("tap",
                   "rate = '200 * time'\nstart = 1\nstop = 2\nposition = [5, 0]\n"
                   "direction = [0, 7]\nspeed = 3\ncolor = ['step(1.5, time)', 0, 0]"));
  const Particles poured = scene.at(2.5);
  ASSERT_NEAR(poured.size(), 300, 6);
  EXPECT_NEAR(center_of(poured).x, 5, 0.05);
  EXPECT_NEAR(mean(poured, [](const Particle& p) { return p.velocity.y; }), 3, 0.05);
  EXPECT_NEAR(mean(poured, [](const Particle& p) { return p.color.r; }), 175 / 300.0, 0.02);
}

TEST(LiquidKeys, AQuotaAndBoundsLimitTheParticles) {
  const std::string tap = part("tap", "rate = 100\nspeed = 2");
  EXPECT_EQ(Scene(liquid_layer("quota = 30") + tap).at(1).size(), 30u);
  // The stream takes half a second to leave.
  EXPECT_NEAR(Scene(kWeightless + "bounds = { size = 2 }\n" + tap).at(2).size(), 50, 5);
}

TEST(LiquidKeys, AFilterAndADrainSortSubstances) {
  Scene scene("[substance.brine]\ndensity = 1.2\n" + kTank + "[[collider]]\npasses = 'brine'\n" +
              "shape = { type = 'line', from = [0, 0.5], to = [1, 0.5] }" + liquid_layer() +
              part("fill", box(0.5, 0.6, 1, 0.2) + "substance = 'brine'") +
              part("fill", box(0.5, 1.5, 1, 0.2) + "substance = 'oil'") +
              part("drain", box(0.5, 0.1, 1, 0.2) + "name = 'plug'"));
  EXPECT_EQ(scene.at(1).size(), 80u);
  EXPECT_EQ(must(scene.world.drained(scene.id, "plug", "brine")), 80u);
  EXPECT_EQ(must(scene.world.drained(scene.id, "plug", "oil")), 0u);
  EXPECT_EQ(must(scene.world.drained(scene.id, "plug")), 80u);
  EXPECT_FALSE(scene.world.drained(scene.id, "sink"));
}

TEST(LiquidKeys, ASubstanceTakesTheRestFromTheOneItIsLike) {
  Scene scene(
      "[substance.tar]\nlike = 'Honey'\ndensity = 2\nform = 'elastic'\nbarrier = true\n"
      "[substance.water]\ntension = 0.25\n" +
      liquid_layer());
  const auto built_in = liquid::builtin_substances();
  liquid::Substance tar = built_in[static_cast<int>(liquid::SubstanceId::Honey)];
  tar.name = "tar";
  tar.density = 2;
  tar.form = liquid::Form::Elastic;
  tar.barrier = true;
  EXPECT_EQ(liquid_of(scene).substances().back(), tar);
  EXPECT_EQ(liquid_of(scene).substances()[0].tension, 0.25f);
}

TEST(LiquidKeys, APumpAcceleratesUpToItsSpeed) {
  const auto speed_after_a_second = [](const std::string& keys) {
    Scene scene(kWeightless + part("fill", box(0, 0, 0.3, 0.3)) +
                part("pump", box(0, 0, 20, 20) + keys));
    return mean(scene.at(1), [](const Particle& p) { return p.velocity.x; });
  };
  EXPECT_NEAR(speed_after_a_second("acceleration = ['6 * time', 0]"), 3, 0.03);
  EXPECT_NEAR(speed_after_a_second("acceleration = [3, 0]\nmax_speed = 1"), 1, 0.06);
  EXPECT_NEAR(speed_after_a_second("acceleration = [3, 0]\nsubstances = ['oil']"),
              speed_after_a_second("acceleration = [0, 0]"), 1e-3);
}

TEST(LiquidKeys, AReactionMakesAThirdSubstance) {
  Scene scene(kTank + liquid_layer() + part("fill", box(0.5, 0.1, 1, 0.2) + "substance = 'lava'") +
              part("fill", box(0.5, 0.3, 1, 0.2)) +
              part("reaction", "a = 'water'\nb = 'lava'\nb_becomes = 'sand'"));
  scene.at(0.5);
  const std::uint32_t made = count_of(scene, "sand");
  EXPECT_GE(made, 15u);
  EXPECT_EQ(count_of(scene, "lava"), 80 - made);
  EXPECT_EQ(count_of(scene, "water"), 80 - made);
}

TEST(LiquidKeys, AMovingColliderCarriesLiquid) {
  Scene scene(kTank + "position = ['time * time / 4', 'time / 2']" + liquid_layer() + kHalfFull);
  const Particles carried = scene.at(2);
  ASSERT_EQ(carried.size(), 200u);
  EXPECT_THAT(center_of(carried), IsNear(vec(1.5, 1.25), 0.06));
  EXPECT_EQ(must(scene.world.colliders(scene.id))[0].pose.position, (Vec2{1, 1}));
}

TEST(LiquidKeys, ATurningColliderTurnsCounterClockwisePastWholeTurns) {
  Scene scene("[[collider]]\nangle = '400 * time'\n" + box(0, 0, 0.9, 0.1) +
              "[[collider]]\nshape = { type = 'ring', radius = 0.5 }" + kWeightless +
              part("fill", "shape = { type = 'circle', radius = 0.5 }"));
  const std::size_t count = scene.read().size();
  EXPECT_EQ(scene.at(1.5).size(), count);
  EXPECT_NEAR(must(liquid_of(scene).measure()).spin, 400, 120);
}

TEST(LiquidKeys, APlaneIsAFloor) {
  Scene scene("[[collider]]\nshape = { type = 'plane', point = [0, -1] }" + liquid_layer() +
              part("fill", box(0, 0, 0.4, 0.4)));
  for (const Particle& p : scene.at(2)) EXPECT_NEAR(p.position.y, -0.9, 0.1);
}

TEST(LiquidKeys, AMaskHoldsLiquidUntilItIsDug) {
  const std::string level =
      kTank + liquid_layer() + part("fill", box(0.5, 1.2, 1, 0.4)) +
      part("mask", "center = [0.5, 0.8]\nsize = [1.2, 0.4]") +
      part("mask.carve",
           "shape = { type = 'circle', radius = 0.2 }\nstart = 0.5\nstop = 1\n"
           "position = [0.5, '0.4 + 2 * (time - 0.5)']");
  for (const bool y_down : {false, true}) {
    Scene scene(level, {.units = 10, .y_down = y_down});
    EXPECT_NEAR(std::abs(center_of(scene.at(0.5)).y), 12, 0.3);
    EXPECT_LT(std::abs(center_of(scene.at(2.5)).y), 5);
  }
}

TEST(LiquidKeys, AMaskTakesItsImageAndShapesTheRightWayUp) {
  Effect effect =
      must(parse_effect(liquid_layer() + part("fill", box(0, 0, 2, 2)) +
                        part("mask",
                             "size = 2\nimage = 'quarter'\n"
                             "shapes = [{ type = 'box', center = [0.5, -0.5], size = 1 }]")));
  // Only the top left is opaque.
  effect.images["quarter"] = {2, 2, {0, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}};
  for (const bool y_down : {false, true}) {
    const Particles open = Scene(effect, {.y_down = y_down}).read();
    EXPECT_NEAR(open.size(), 830, 50);
    const auto is_in_an_open_quarter = [&](const Particle& p) {
      return p.position.x * p.position.y * (y_down ? -1 : 1) > 0 ? 1 : 0;
    };
    EXPECT_GT(mean(open, is_in_an_open_quarter), 0.93);
  }
}

TEST(LiquidKeys, AreWrittenBackAsTheyWereRead) {
  const Effect effect = must(
      parse_effect("[substance.tar]\nlike = 'honey'\n[substance.plain]\n[[preview.body]]\n" +
                   box(0, 0, 1, 1) + kTank + liquid_layer("surface = { style = 'particles' }") +
                   kHalfFull + part("mask", "size = 1\nshapes = [{ type = 'circle' }]") +
                   part("mask.carve", box(0, 0, 1, 1))));
  const std::string text = write_effect(effect);
  EXPECT_THAT(text, AllOf(HasSubstr("[substance.tar]"), HasSubstr("[[layer.mask.carve]]")));
  EXPECT_TRUE(must(parse_effect(text)).root == effect.root) << text;
}

}  // namespace
}  // namespace virga::test
