// When particles are born.
#include <algorithm>
#include <random>

#include "support/dice.hpp"

namespace virga::test {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

/// Of the particles alive at `time`.
std::vector<double> birth_times(const std::string& text, double time) {
  std::vector<double> times;
  for (const Particle& p : Scene(text).at(time)) times.push_back(time - p.age);
  return times;
}

auto are(const std::vector<double>& times) { return Pointwise(DoubleNear(1e-5), times); }

TEST(Births, ComeAtEvenIntervalsBetweenStartAndStop) {
  EXPECT_THAT(birth_times(layer("rate = 4"), 2), are({1.25, 1.5, 1.75, 2}));
  EXPECT_THAT(birth_times(layer("rate = 10\nlife = 9\nstart = 1\nstop = 1.3"), 5),
              are({1, 1.1, 1.2}));
  EXPECT_THAT(birth_times("duration = 1" + layer("rate = 2\nlife = 9"), 5), are({0, 0.5}));
}

TEST(Births, RepeatCarriesFractionsOver) {
  const std::string text =
      layer("rate = 3\nlife = 3\nstop = 0.5\nrepeat = 1\nbursts = [{ time = 0.75, count = 2 }]");
  EXPECT_THAT(birth_times(text, 1002.6),
              are({999.75, 999.75, 1000, 1000 + 1 / 3.0, 1000.75, 1000.75, 1001 + 1 / 6.0, 1001.75,
                   1001.75, 1002, 1002 + 1 / 3.0}));
}

TEST(Births, BurstsInAnyOrderComeAtTheirTimesAndEachRepeatAfter) {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    // In eighths of a second, so that some coincide, and some wait for more than a repeat.
    const std::uint32_t repeat = seed % 4 == 0 ? 0 : 1 + random() % 12, now = random() % 60;
    std::string list;
    std::vector<double> expected;
    for (std::uint32_t i = 0; i <= seed % 9; ++i) {
      const std::uint32_t first = random() % 40, count = 1 + random() % 3;
      list += "{ time = " + std::to_string(first / 8.0) + ", count = 'k * " +
              std::to_string(count) + "' },";
      for (std::uint32_t time = first; time <= now; time += repeat != 0 ? repeat : now + 1) {
        if (now - time < 16) expected.insert(expected.end(), count, time / 8.0);
      }
    }
    std::ranges::sort(expected);
    const std::string text =
        "[params]\nk = 1" + layer("life = 2\nbursts = [" + list + "]") +
        (repeat != 0 ? "\nrepeat = " + std::to_string(repeat / 8.0) : std::string());
    EXPECT_THAT(birth_times(text, (now + 0.5) / 8), are(expected)) << text;
  }
}

TEST(Births, PrewarmStartsEarly) {
  EXPECT_THAT(birth_times(layer("rate = 2\nlife = 2\nprewarm = true"), 0),
              are({-1.5, -1, -0.5, 0}));
  EXPECT_THAT(birth_times(layer("rate = 2\nlife = 2\nprewarm = 0.7"), 0), are({-0.7, -0.2}));
}

TEST(Births, ALoopStartsFullAndRepeatsExactly) {
  Scene scene(
      "duration = 1.5\nloop = true" +
      layer("rate = 20.3\nlife = { min = 0.5, max = 1.4 }\nspeed = 1\nspread = 90\nsize = 'time'\n"
            "bursts = [{ time = 1.25, count = 5 }]") +
      affector("force", "acceleration = ['sin(time)', 0]"));
  EXPECT_GT(scene.at(0).size(), 18u);
  for (const double t : {0.0, 0.4, 1.3}) {
    EXPECT_EQ(scene.at(t), scene.at(t + 1.5));
    EXPECT_EQ(scene.at(t), scene.at(t + 1.5e6));
  }
  EXPECT_THAT(birth_times("duration = 1\nloop = true" + layer("rate = 2.4"), 0.1), are({-0.5, 0}));
}

TEST(Births, ARateThatVariesIsIntegrated) {
  Scene scene(layer("rate = '1000 + 800 * sin(3 * time)'\nlife = 2"));
  const auto until = [](double t) { return 1000 * t - 800 * std::cos(3 * t) / 3; };
  for (const double t : {2.5, 64.7, 1e6 + 0.3}) {
    EXPECT_NEAR(static_cast<double>(scene.at(t).size()), until(t) - until(t - 2), 3) << t;
  }
}

TEST(Births, ByDistanceAreEvenlySpacedWhateverTheSpeed) {
  Scene scene(layer("rate_per_distance = 4\nlife = 9"));
  EXPECT_TRUE(scene.play(0.5).empty());
  for (const float x : {0.1f, 0.2f, 2.0f, 2.0f, 2.3f, 5.1f}) {
    must(scene.world.move(scene.id, {{x, 0, 0}}));
    must(scene.world.advance(0.1));
  }
  const Particles all = scene.read();
  ASSERT_EQ(all.size(), 21u);
  for (std::size_t i = 0; i < all.size(); ++i)
    EXPECT_NEAR(all[i].position.x, 0.25 * static_cast<double>(i), 1e-4);
}

TEST(Births, SeekingGivesWhatPlayingDoesAtAnyFrameRate) {
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    Dice dice(seed);
    const std::string text = random_effect(dice, false);
    const Particles sought = Scene(text).at(3.5);
    for (const int fps : {30, 144}) {
      ASSERT_LE(difference(Scene(text).play(3.5, fps), sought), 1e-6) << fps << text;
    }
  }
}

TEST(Births, SeekingGivesWhatPlayingDoesAcrossEpochs) {
  for (const std::string keys : {"", "quota = 200", "repeat = 0.9\nstop = 0.6"}) {
    const std::string text =
        layer("rate = '100 + 90 * sin(time)'\nlife = { min = 0.5, max = 1 }\nspeed = 1\n" + keys);
    Scene played(text);
    for (const double t : {63.5, 64.5, 66.0, 128.5, 140.0}) {
      const Particles sought = Scene(text).at(t);
      EXPECT_GT(sought.size(), 5u);
      EXPECT_LE(difference(played.play(t - must(played.world.time(played.id)), 2), sought), 1e-6)
          << keys << t;
    }
  }
}

TEST(Births, AreAsExactAfterAMillionSeconds) {
  Scene scene(layer("rate = 1000\nposition = ['sin(3 * time)', 'fract(time / 7)']") +
              affector("set", "rotation = 'cos(0.1 * time + age)'\nsize = 'mod(time, 5)'"));
  const double now = 1e6 + 0.0005;
  const Particles all = scene.at(now);
  ASSERT_EQ(all.size(), 1000u);
  for (const Particle& p : all) {
    const double birth = static_cast<double>(p.id) / 1000;
    ASSERT_NEAR(p.age, now - birth, 1e-6);
    ASSERT_NEAR(p.position.x, std::sin(3 * birth), 2e-5);
    ASSERT_NEAR(std::remainder(p.position.y - birth / 7, 1), 0, 1e-5);
    ASSERT_NEAR(p.rotation, std::cos(0.1 * now + p.age), 1e-5);
    ASSERT_NEAR(p.size.x, 0.0005, 1e-6);
  }
}

TEST(Births, DifferencesAnglesAndSteppedForcesOfTimeStayExact) {
  Scene scene("[params]\nf = 3" + layer("bursts = [{ count = 1 }]\nrepeat = 1e5") +
              affector("force", "acceleration = 'vec3(sin(f * time), 0, 0) + 1e-20 * position'") +
              affector("set", "size = 'time - birth'\nrotation = '90 * time'"));
  const Particle p = scene.at(1e6 + 0.51).at(0);
  EXPECT_NEAR(p.size.x, 0.51, 1e-6);
  EXPECT_NEAR(std::remainder(p.rotation, 360), 45.9, 2e-3);
  EXPECT_NEAR(p.velocity.x, (std::cos(3e6) - std::cos(3e6 + 1.53)) / 3, 2e-4);
}

TEST(Births, PhasesMadeOfALargeIdStayExact) {
  Scene scene(layer("rate = 5000\nlife = 0.01\nsize = ['fract(id / 3)', 'mod(id, 3)']") +
              affector("set", "rotation = 'sin(3 * time + id)'"));
  const Particles all = scene.at(600);
  ASSERT_EQ(all.size(), 50u);
  for (const Particle& p : all) {
    EXPECT_NEAR(p.rotation, std::sin(1800 + static_cast<double>(p.id)), 5e-3);
    EXPECT_NEAR(p.size.x, static_cast<double>(p.id % 3) / 3, 1e-3);
    EXPECT_EQ(p.size.y, p.id % 3);
  }
}

TEST(Births, ASteppedLoopOfAnyLengthRepeatsExactly) {
  Scene scene("duration = 1.01\nloop = true" +
              layer("rate = '37 + 0.01 * time'\nlife = 3.03\nspeed = 2\nspread = 180") +
              affector("force", "acceleration = '-30 * normalize(position)'"));
  EXPECT_EQ(scene.at(0.3).size(), 3u * 37);
  EXPECT_EQ(scene.at(0.3), scene.at(1.31));
}

TEST(Births, IdsOutgrowThirtyTwoBits) {
  EXPECT_EQ(Scene(layer("rate = 1e5\nlife = 0.01")).at(1e6).back().id, 100'000'000'000u);
}

}  // namespace
}  // namespace virga::test
