// How blobs and walls come, change, go, and are saved.
#include "liquid/blobs_support.hpp"
#include "liquid/snapshot.hpp"

namespace virga::liquid::test {
namespace {

void fill(Liquid& liquid, const Shape& shape, SubstanceId substance, Vec2 velocity = {}) {
  must(liquid.fill(shape, {{.substance = substance}, velocity}));
}

TEST(BlobLife, OneSubstanceAndOneGroupThatTouchAreOneBlob) {
  Liquid liquid = weightless();
  fill(liquid, box(0, 0, 0.3f, 0.3f), Stone);
  fill(liquid, box(0.3f, 0, 0.6f, 0.3f), Stone);
  liquid.step();
  EXPECT_EQ(blob_count(liquid), 1u);
  fill(liquid, box(0.6f, 0, 0.9f, 0.3f), Ice);
  blob(liquid, box(0, 0.3f, 0.3f, 0.6f), Stone);
  fill(liquid, box(0, -0.35f, 0.3f, -0.05f), Stone);
  liquid.step();
  EXPECT_EQ(blob_count(liquid), 4u);
  fill(liquid, box(0, -0.05f, 0.3f, 0), Stone);  // Mortar.
  liquid.step();
  EXPECT_EQ(blob_count(liquid), 3u);
}

TEST(BlobLife, NothingIsBoundThroughASolid) {
  Liquid liquid = weightless();
  must(liquid.add_solid(Chain{{{0, -1}, {0, 1}}}));
  fill(liquid, box(-0.3f, 0, 0.3f, 0.3f), Stone);
  liquid.step();
  EXPECT_EQ(blob_count(liquid), 2u);
}

TEST(BlobLife, OldBlobsThatTouchStayApart) {
  Liquid liquid = basin(1);
  fill(liquid, box(0.2f, 0, 0.8f, 0.2f), Stone);
  fill(liquid, box(0.3f, 0.3f, 0.7f, 0.5f), Stone);
  run(liquid, 60);
  fill(liquid, box(0.3f, 3, 0.7f, 3.2f), Stone);
  liquid.step();
  EXPECT_EQ(blob_count(liquid), 3u);
}

TEST(BlobLife, ACutGivesPiecesThatFlyOnAsTheyWere) {
  for (const SubstanceId substance : {Stone, Jelly}) {
    Liquid liquid = weightless();
    blob(liquid, box(-0.5f, -0.1f, 0.5f, 0.1f), substance, {}, 90);
    const auto right = found(liquid, box(0, -1, 1, 1));

    run(liquid, 20);
    must(liquid.remove(Circle{{0, 0}, 0.13f}));
    const Measure before = measure(liquid, std::span(right));
    run(liquid, 120);
    EXPECT_EQ(blob_count(liquid), 2u);
    EXPECT_THAT(measure(liquid, std::span(right)).velocity, is_near(before.velocity, 1e-3));
    EXPECT_NEAR(measure(liquid, std::span(right)).spin, 90, 5);
  }
}

TEST(BlobLife, ASquashedJellyKeepsItsShapeThroughChanges) {
  Liquid liquid = weightless();
  const GroupId jelly = blob(liquid, box(-0.3f, -0.3f, 0.3f, 0.3f), Jelly);
  const auto kept = found(liquid, box(-1, -1, 1, 0.2f)), lost = found(liquid, box(-1, 0.2f, 1, 1));
  const auto before = places(liquid, std::span(kept));
  must(liquid.set_velocity(box(-1, -1, 0, 1), {4, 0}));
  run(liquid, 2);
  ASSERT_GT(distortion(before, places(liquid, std::span(kept))), kGap);
  must(liquid.remove(std::span(lost)));
  must(liquid.set_group(jelly, liquid.add_group()));
  run(liquid, 300);
  EXPECT_LT(distortion(before, places(liquid)), 0.02 * kGap);
}

TEST(BlobLife, JoiningKeepsMomentum) {
  for (const SubstanceId substance : {Stone, Jelly}) {
    Liquid liquid = weightless();
    const GroupId large = blob(liquid, box(0, 0, 0.6f, 0.3f), substance);
    const GroupId small = blob(liquid, box(0.6f, 0, 0.9f, 0.3f), substance);
    liquid.step();
    must(liquid.set_velocity(small, {3, 0}));
    must(liquid.join(small, large));
    run(liquid, 240);
    EXPECT_EQ(blob_count(liquid), 1u);
    for (const Vec2 v : liquid.velocities()) ASSERT_THAT(v, is_near({1, 0}, 0.02));
  }
}

TEST(BlobLife, WaterFreezesAndMelts) {
  Liquid liquid = basin(1);
  must(liquid.fill(box(0, 0, 0.4f, 0.8f)));
  run(liquid, 15);
  must(liquid.set_substance({}, Ice));
  const auto frozen = places(liquid);
  run(liquid, 60);
  EXPECT_LT(distortion(frozen, places(liquid)), 0.1 * kGap);
  must(liquid.set_substance({}, Water));
  run(liquid, 300);
  EXPECT_EQ(blob_count(liquid), 0u);
  EXPECT_NEAR(measure(liquid).center.y, 0.16f, 0.02f);
}

TEST(BlobLife, RedefiningChangesTheForm) {
  Liquid liquid = basin(2);
  blob(liquid, box(0.7f, 0, 1.3f, 0.6f), Stone);
  const auto before = places(liquid);
  run(liquid, 5);
  redefine(liquid, Stone, [](Substance& it) { it.form = Form::Elastic; });
  run(liquid, 10);
  EXPECT_THAT(distortion(before, places(liquid)),
              testing::AllOf(testing::Gt(0.01), testing::Lt(0.1)));
}

TEST(BlobLife, ASolidMadeInsideABlobIsCalm) {
  for (const SubstanceId substance : {Stone, Jelly}) {
    Liquid liquid = basin(2);
    blob(liquid, box(0.5f, 0, 1.5f, 0.8f), substance);
    run(liquid, 5);
    must(liquid.add_solid(Circle{{1, 0.3f}, 0.25f}));
    must(liquid.add_solid(Chain{{{0, 0.6f}, {2, 0.6f}}}));
    run(liquid, 180);
    for (const Vec2 v : liquid.velocities()) ASSERT_LT(length(v), 3);
  }
}

TEST(Wall, OneLineHoldsLiquidUntilItMelts) {
  Liquid liquid = basin(2);
  const GroupId dam = blob(liquid, Chain{{{1, 0.02f}, {1.2f, 4}}}, Wall);
  const auto before = places(liquid, dam);
  must(liquid.fill(box(0, 0, 0.5f, 1), {.velocity = {3, 0}}));
  run(liquid, 120);
  const auto beyond = [&] { return count(liquid, Selection(box(1.2f, 0, 2, 1)).of(Water)); };
  EXPECT_EQ(beyond(), 0u);
  EXPECT_EQ(places(liquid, dam), before);
  must(liquid.set_substance(dam, Water));
  run(liquid, 120);
  EXPECT_GT(beyond(), 40u);
}

TEST(Wall, CarriesABlobUntilItIsRemoved) {
  Liquid liquid = basin(2);
  const GroupId shelf = blob(liquid, box(0.4f, 0.9f, 1.6f, 1), Wall);
  const GroupId stone = blob(liquid, box(0.8f, 1.2f, 1.2f, 1.4f), Stone);
  EXPECT_TRUE(run_until_asleep(liquid));
  EXPECT_NEAR(measure(liquid, stone).center.y, 1.1f, 0.5 * kGap);
  must(liquid.remove_group(shelf));
  run(liquid, 90);
  EXPECT_NEAR(measure(liquid, stone).center.y, 0.1f, 0.1 * kGap);
}

/// Every form, with particles that come and go in each tick.
Liquid busy() {
  Liquid liquid = basin(2);
  redefine(liquid, Spring, [](Substance& it) { it.barrier = true; });
  must(liquid.fill(box(0, 0, 2, 0.3f)));
  blob(liquid, Circle{{0.3f, 0.6f}, 0.2f}, Jelly);
  blob(liquid, box(0.2f, 0.9f, 0.5f, 1.1f), Stone);
  blob(liquid, Chain{{{0.6f, 0.5f}, {1.2f, 0.6f}}}, Spring);
  blob(liquid, Chain{{{1.7f, 0.5f}, {1.9f, 0.6f}}}, Wall);
  must(liquid.add_reaction({.a = Water, .b = Lava, .b_becomes = Ice}));
  must(liquid.add_tap({{1.5f, 0.6f}, {0, -2}, 80, {.substance = Lava, .lifetime = 0.6f}}));
  return liquid;
}

TEST(BlobSnapshot, GoesOnExactly) {
  Liquid liquid = busy(), twin = busy(), copy = weightless();
  for (int round = 0; round < 8; ++round) {
    // Between ticks, so that some are saved with a census due.
    if (round % 2 == 1) {
      for (Liquid* it : {&liquid, &twin})
        must(it->remove(Circle{measure(*it, Selection().of(Jelly)).max, 0.13f}));
    }
    must(copy.restore(liquid.save()));
    for (Liquid* it : {&liquid, &twin, &copy}) run(*it, 13);
    ASSERT_EQ(copy.hash(), liquid.hash()) << round;
    ASSERT_EQ(twin.hash(), liquid.hash()) << round;
  }
  EXPECT_EQ(copy.save(), liquid.save());
}

TEST(BlobSnapshot, DamageIsRefusedOrHarmless) {
  Liquid liquid = basin(1);
  blob(liquid, box(0.1f, 0, 0.3f, 0.15f), Jelly);
  blob(liquid, box(0.1f, 0.15f, 0.25f, 0.25f), Stone);
  must(liquid.fill(box(0.3f, 0, 0.5f, 0.1f)));
  run(liquid, 10);
  const std::string good = liquid.save();
  Dice dice;
  int refused = 0;
  for (int round = 0; round < 600; ++round) {
    // Blobs come last but for the events.
    std::string bad = good.substr(0, good.size() - 8);
    bad[bad.size() - 1 - dice.below(1200)] = static_cast<char>(dice.below(256));
    const std::uint64_t sum = checksum(bad);
    for (int byte = 0; byte < 8; ++byte) bad += static_cast<char>(sum >> 8 * byte);
    if (!liquid.restore(bad)) {
      ++refused;
      continue;
    }
    run(liquid, 3);
    for (const Vec2 p : liquid.positions()) ASSERT_LT(length(p), 100);
  }
  EXPECT_GT(refused, 30);
}

}  // namespace
}  // namespace virga::liquid::test
