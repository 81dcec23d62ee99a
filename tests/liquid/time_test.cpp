// Ticks, hooks, events and what is shown between ticks.
#include "liquid/particles/clock.hpp"
#include "support.hpp"

namespace virga::liquid::test {
namespace {

TEST(Time, AFrameOfOneTickRunsOneTickForHours) {
  for (const double tick : {1 / 60.0, double{1 / 60.f}}) {
    for (const double frame : {1 / 60.0, double{1 / 60.f}}) {
      Clock clock;
      int odd = 0;
      for (int i = 0; i < 2 * 3600 * 60; ++i) {
        odd += clock.advance(frame, tick) != 1 || clock.fraction != 1;
      }
      EXPECT_EQ(odd, 0);
    }
  }
}

TEST(Time, AnySplitOfADurationGivesTheSameTicks) {
  for (const int rate : {1, 7, 24, 50, 120, 144, 1000}) {
    for (const double frame : {1.0 / rate, double{1.f / static_cast<float>(rate)}}) {
      Clock clock;
      std::uint64_t ticks = 0;
      for (int i = 0; i < 100 * rate; ++i) ticks += clock.advance(frame, 1 / 60.0);
      EXPECT_EQ(ticks, 6000u) << rate;
      EXPECT_EQ(clock.fraction, 1) << rate;
    }
  }
  Dice dice;
  Liquid split = tank(), whole = tank();
  for (Liquid* liquid : {&split, &whole}) {
    must(liquid->add_tap({{0.2f, 1}, {2, 0}, 150, {.lifetime = 0.7f}}));
  }
  double time = 0;
  while (time < 1) {
    const double frame = dice.between(0, 0.04) / 1.1;
    must(split.advance(frame));
    time += frame;
    EXPECT_EQ(split.shown_positions().size(), split.count());
  }
  must(whole.advance(time));
  EXPECT_EQ(split.ticks(), static_cast<std::uint64_t>(std::ceil(time * 60)));
  EXPECT_EQ(split.hash(), whole.hash());
  EXPECT_NEAR(split.shown_fraction(), whole.shown_fraction(), 1e-5);
}

TEST(Time, ShowsExactlyBetweenTheLastTwoTicks) {
  Liquid stepped = tank(), advanced = tank(), shown = tank();
  for (Liquid* liquid : {&stepped, &advanced, &shown}) {
    must(liquid->fill(box(0, 0, 0.3f, 0.6f), {{.lifetime = 0.1f}}));
    must(liquid->fill(box(0.3f, 0, 0.6f, 0.6f)));
  }
  run(stepped, 5);
  const auto before = copy(stepped.positions().subspan(72));
  stepped.step();
  const auto after = copy(stepped.positions());
  ASSERT_EQ(after.size(), 72u);
  const auto expect_shown = [&](const Liquid& liquid, float fraction) {
    EXPECT_NEAR(liquid.shown_fraction(), fraction, 1e-6);
    for (std::size_t i = 0; i < after.size(); ++i) {
      EXPECT_THAT(liquid.shown_positions()[i],
                  is_near(before[i] + (after[i] - before[i]) * fraction, 1e-6));
    }
  };
  must(advanced.advance(5.25 / 60));
  expect_shown(advanced, 0.25f);
  must(advanced.advance(0.5 / 60));
  drop(advanced, {0.5f, 3});
  expect_shown(advanced, 0.75f);
  EXPECT_EQ(advanced.shown_positions().back(), advanced.positions().back());

  must(shown.show(1));
  run(shown, 6);
  expect_shown(shown, 1);
  must(shown.show(0.4f));
  expect_shown(shown, 0.4f);
  EXPECT_THAT(fault(shown.show(1.5f)), HasSubstr("'fraction'"));
}

TEST(Time, APouredParticleIsShownWhereItWasAtThatMoment) {
  Liquid liquid = weightless();
  must(liquid.add_tap({.velocity = {20, 0}, .rate = 190}));
  for (int frame = 1; frame <= 20; ++frame) {
    must(liquid.advance(1 / 144.0));
    for (std::size_t i = 0; i < liquid.count(); ++i) {
      const double age = frame / 144.0 - static_cast<double>(i + 1) / 190;
      EXPECT_NEAR(liquid.shown_positions()[i].x, 20 * std::max(age, 0.0), 1e-4);
    }
  }
}

TEST(Time, HooksSurroundEachTickAndCannotStartAnother) {
  Liquid liquid = weightless();
  const std::string snapshot = liquid.save();
  std::string calls;
  const auto meddle = [&] {
    calls += "a" + std::to_string(liquid.ticks());
    liquid.step();
    EXPECT_THAT(fault(liquid.advance(1)), HasSubstr("hook"));
    EXPECT_THAT(fault(liquid.restore(snapshot)), HasSubstr("hook"));
    if (liquid.ticks() == 2) liquid.set_hooks({});
    drop(liquid, {static_cast<float>(liquid.ticks()), 0});
  };
  liquid.set_hooks({[&] { calls += "b" + std::to_string(liquid.ticks()); }, meddle});
  must(liquid.advance(3 / 60.0));
  EXPECT_EQ(calls, "b0a1b1a2");
  EXPECT_EQ(liquid.count(), 2u);
  for (const double bad : {-1.0, 1e9, double{kNan}}) {
    EXPECT_THAT(fault(liquid.advance(bad)), HasSubstr("'seconds'"));
  }
  EXPECT_EQ(liquid.ticks(), 3u);
}

TEST(Time, EventsAreGivenOnceAndHoldWhileTheHostAnswersThem) {
  Liquid liquid = weightless({.report_removals = true});
  must(liquid.fill(box(0, 0, 1, 1)));
  must(liquid.remove(box(0, 0, 1, 0.5f)));
  EXPECT_TRUE(liquid.events().removals.empty());
  must(liquid.advance(0.1));
  std::uint64_t next = 1;
  for (const RemovalEvent& event : liquid.events().removals) {
    EXPECT_EQ(event.particle, ParticleId{next++});
    must(liquid.remove(ParticleId{next + 199}));
  }
  EXPECT_EQ(liquid.count(), 0u);
  liquid.step();
  ASSERT_EQ(liquid.events().removals.size(), 200u);
  EXPECT_EQ(liquid.events().removals[0].particle, ParticleId{201});
  must(liquid.advance(0));
  EXPECT_TRUE(liquid.events().removals.empty());
}

TEST(Time, SpansFollowTheLiquidIntoSleepAndOut) {
  Liquid liquid = tank();
  must(liquid.fill(box(0, 0, 1, 0.2f)));
  bool slept = false;
  for (int frame = 0; frame < 400; ++frame) {
    if (frame == 390) must(liquid.set_gravity({5, -10}));
    must(liquid.advance(1 / 70.0));
    slept = slept || liquid.statistics().awake == 0;
    const Particle particle = must(liquid.particle(ParticleId{70}));
    ASSERT_EQ(liquid.positions()[69], particle.position) << frame;
    ASSERT_EQ(liquid.velocities()[69], particle.velocity) << frame;
    ASSERT_THAT(liquid.shown_positions()[69], is_near(particle.position, 0.02)) << frame;
  }
  EXPECT_TRUE(slept);
  EXPECT_EQ(liquid.statistics().awake, 80u);
}

}  // namespace
}  // namespace virga::liquid::test
