// Snapshots, and that nothing but the host's changes decides the future.
#include "liquid/snapshot.hpp"
#include "liquid/archive.hpp"
#include "support.hpp"

namespace virga::liquid::test {
namespace {

/// Uses every part that a snapshot holds.
struct Works {
  Liquid liquid = tank({.max_count = 150,
                        .displace_oldest = true,
                        .bounds = box(-1, -1, 2, 3),
                        .report_removals = true});
  GroupId group{};
  DrainId drain{};

  Works() {
    must(liquid.remove_group(liquid.add_group()));
    group = liquid.add_group();
    const SubstanceId tar = must(liquid.add_substance({.name = "tar", .viscosity = 0.05f}));
    must(liquid.add_reaction({Paint, Oil, tar, std::nullopt, 5}));
    must(liquid.fill(box(0, 0, 0.6f, 0.4f), {{.substance = Oil, .group = group, .user = 9}}));
    must(liquid.add_tap({{0.8f, 0.5f}, {-1, -1}, 77, {.substance = Paint, .lifetime = 0.6f}}));
    drain = must(liquid.add_drain({Polygon{{{0.9f, 0}, {1, 0}, {1, 0.1f}}}}));
    must(liquid.add_pump({Circle{{0.3f, 0.1f}, 0.2f}, {9, 0}, 1}));
    const Circle ball{{}, 0.12f};
    const BodyId body =
        must(liquid.add_body({{.pose = {{0.3f, 0.6f}}}, must(mass_of(ball, 0.5f))}));
    must(liquid.add_solid(ball, {.body = body, .report = true}));
  }
};

void play(Liquid& liquid, int frames) {
  for (int i = 0; i < frames; ++i) must(liquid.advance(1 / 47.0));
}

/// With the checksum that its other bytes call for.
std::string resealed(std::string snapshot) {
  Writer writer{std::move(snapshot)};
  writer.bytes.resize(writer.bytes.size() - 8);
  writer(checksum(writer.bytes));
  return writer.bytes;
}

TEST(Snapshots, ARestoredLiquidGoesOnAsTheSavedOne) {
  Works works;
  Liquid twin = must(Liquid::create());
  int ticks = 0;
  twin.set_hooks({.after = [&ticks] { ++ticks; }});
  const State* const address = &twin.state();
  for (int round = 0; round < 6; ++round) {
    const std::string snapshot = works.liquid.save();
    must(twin.restore(snapshot));
    EXPECT_TRUE(twin.save() == snapshot);
    EXPECT_EQ(copy(twin.shown_positions()), copy(works.liquid.shown_positions()));
    play(works.liquid, 11);
    play(twin, 11);
    ASSERT_EQ(twin.hash(), works.liquid.hash()) << round;
    EXPECT_TRUE(twin.save() == works.liquid.save());
  }
  EXPECT_GT(must(twin.drained(works.drain)), 0u);
  EXPECT_EQ(count(twin, works.group), count(works.liquid, works.group));
  EXPECT_EQ(twin.add_group(), works.liquid.add_group());
  EXPECT_EQ(ticks, static_cast<int>(twin.ticks()));
  EXPECT_EQ(&twin.state(), address);
}

TEST(Snapshots, ASleepingPoolSleepsOnAndWakesAlike) {
  Liquid pool = tank(), twin = tank();
  must(pool.fill(box(0, 0, 1, 0.3f)));
  ASSERT_TRUE(run_until_asleep(pool));
  must(twin.restore(pool.save()));
  for (Liquid* liquid : {&pool, &twin}) {
    liquid->step();
    EXPECT_EQ(liquid->statistics().awake, 0u);
    must(liquid->fill(Circle{{0.5f, 2}, 0.1f}));
    run(*liquid, 60);
  }
  EXPECT_EQ(twin.hash(), pool.hash());
}

TEST(Snapshots, NeitherSavingNorAskingChangesTheFuture) {
  Works quiet, asked;
  Dice dice;
  for (int frame = 0; frame < 50; ++frame) {
    for (int edit = 0; edit < 4; ++edit) {
      const Circle where{Vec2{0.5f, 0.4f} + dice.within(0.4), 0.06f};
      for (Liquid* liquid : {&quiet.liquid, &asked.liquid}) {
        if (edit % 2 == 0) must(liquid->fill(where, {{Oil}}));
        if (edit == 1) must(liquid->remove(where));
        if (edit == 3) must(liquid->apply_impulse(where, {0, 0.01f}));
      }
      const std::size_t question = dice.below(4);
      if (question == 0) std::ignore = asked.liquid.save();
      if (question == 1) std::ignore = asked.liquid.positions();
      if (question == 2) std::ignore = asked.liquid.measure();
    }
    play(quiet.liquid, 1);
    play(asked.liquid, 1);
    ASSERT_EQ(quiet.liquid.hash(), asked.liquid.hash()) << frame;
  }
  EXPECT_TRUE(quiet.liquid.save() == asked.liquid.save());
}

// The file is never made again: each new format adds one, and all must open whole.
TEST(Snapshots, OneOfFormatOneOpensWhole) {
  Liquid liquid = must(Liquid::create());
  must(liquid.restore(must(read_file(VIRGA_SOURCE_DIR "/tests/liquid/snapshots/format-1.bin"))));
  EXPECT_EQ(liquid.count(), 321);
  EXPECT_EQ(liquid.ticks(), 31);
  EXPECT_FLOAT_EQ(liquid.shown_fraction(), 0.6f);
  EXPECT_EQ(liquid.def().max_count, 5000);
  EXPECT_THAT(must(liquid.measure()).center, is_near({0.9829295f, 0.2968418f}, 1e-6));
  EXPECT_EQ(count(liquid, GroupId{1, 1}), 210);
  EXPECT_EQ(must(liquid.particle(found(liquid, GroupId{1, 1}).front())).user, 33);
  EXPECT_EQ(must(liquid.drained({0, 1})), 30);
  EXPECT_EQ(must(liquid.mask_pixels({2, 1})).size(), 40);
  ASSERT_EQ(liquid.bodies().size(), 1);
  EXPECT_EQ(liquid.bodies()[0].second, 22);
  EXPECT_THAT(must(liquid.motion(liquid.bodies()[0].first)).pose.position,
              is_near({0.3303461f, 0.4055847f}, 1e-6));
  for (const char* name : {"jelly", "ice", "wall", "sand", "tar", "rubber"}) {
    EXPECT_EQ(count(liquid, Selection().of(must(liquid.find_substance(name)))), 16) << name;
  }
  // Its tap goes on, and its tank still holds.
  const ParticleId newest = liquid.ids().back();
  run(liquid, 60);
  EXPECT_NEAR(static_cast<double>(liquid.ids().back()), static_cast<double>(newest) + 30, 1);
  EXPECT_EQ(count(liquid, box(0, 0, 2, 2)), liquid.count());
}

TEST(Snapshots, DamageIsNamedAndChangesNothing) {
  Works works;
  play(works.liquid, 5);
  const std::string good = works.liquid.save();
  const auto refusal = [&](std::string_view bytes) { return fault(works.liquid.restore(bytes)); };
  EXPECT_THAT(refusal(""), HasSubstr("not a snapshot"));
  EXPECT_THAT(refusal("format = 1\n[[layer]]\ntype = 'liquid'"), HasSubstr("not a snapshot"));
  std::string newer = good;
  newer[kSnapshotSignature.size()] = 3;
  EXPECT_THAT(refusal(newer), HasSubstr("version 3"));
  EXPECT_THAT(refusal(resealed(good + "more")), HasSubstr("corrupt"));
  for (std::size_t at = 20; at < good.size(); at += 97) {
    std::string changed = good;
    changed[at] = static_cast<char>(changed[at] ^ 1 << at % 8);
    EXPECT_THAT(refusal(changed), HasSubstr("checksum"));
    EXPECT_THAT(refusal(good.substr(0, at)), HasSubstr("cut short"));
    EXPECT_THAT(refusal(resealed(good.substr(0, at))), HasSubstr("corrupt"));
  }
  EXPECT_TRUE(works.liquid.save() == good);
}

TEST(Snapshots, DamageUnderARightChecksumIsRefusedOrHarmless) {
  Works works;
  play(works.liquid, 20);
  const std::string good = works.liquid.save();
  Dice dice;
  int refused = 0, accepted = 0;
  for (int trial = 0; trial < 400; ++trial) {
    std::string changed = good;
    changed[12 + dice.below(good.size() - 20)] = static_cast<char>(dice.below(256));
    if (!works.liquid.restore(resealed(changed))) {
      ++refused;
      continue;
    }
    ++accepted;
    works.liquid.step();
    EXPECT_EQ(found(works.liquid, {}), copy(works.liquid.ids()));
  }
  EXPECT_GT(refused, 40);
  EXPECT_GT(accepted, 40);
}

}  // namespace
}  // namespace virga::liquid::test
