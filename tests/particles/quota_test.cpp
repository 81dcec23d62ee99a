#include <functional>
#include <queue>

#include "support/dice.hpp"

namespace virga::test {
namespace {

/// The live count when every birth simply waits for a free place.
double waiting_births(double rate, std::size_t quota, double shortest, double longest,
                      double time) {
  Dice dice(7);
  std::priority_queue<double, std::vector<double>, std::greater<>> deaths;
  const auto bury = [&](double until) {
    while (!deaths.empty() && deaths.top() <= until) deaths.pop();
  };
  for (double now = 0; now <= time; now += 1 / rate) {
    if (deaths.size() == quota) now = std::max(now, deaths.top());
    if (now > time) break;
    bury(now);
    deaths.push(now + dice.between(shortest, longest));
  }
  bury(time);
  return static_cast<double>(deaths.size());
}

TEST(Quota, FillsAndStaysAsFullAsIfBirthsWaited) {
  for (const double rate : {1000.0, 1500.0, 2500.0, 1e6}) {
    for (const auto& [shortest, longest] : {std::pair{1.0, 1.0}, {0.8, 1.2}, {0.0, 2.0}}) {
      Scene scene(layer("quota = 1200\nrate = " + std::to_string(rate) + "\nlife = { min = " +
                        std::to_string(shortest) + ", max = " + std::to_string(longest) + " }"));
      for (const double t : {0.3, 0.9, 1.4, 2.2, 9.0}) {
        const double expected = waiting_births(rate, 1200, shortest, longest, t);
        EXPECT_NEAR(static_cast<double>(scene.at(t).size()), expected, 0.05 * expected)
            << "rate " << rate << ", lives from " << shortest << ", at " << t;
      }
      EXPECT_GE(static_cast<double>(scene.at(1e6 + 0.123).size()), 0.99 * std::min(rate, 1200.0));
    }
  }
}

TEST(Quota, RecycledParticlesLiveWholeLivesFromTheirRange) {
  Scene scene(layer("quota = 300\nrate = 1e5\nlife = { min = 0.5, max = 1.5 }\nrotation = 'life'"));
  auto before = by_id(scene.at(5000));
  Particles newborn;
  for (int frame = 0; frame < 200; ++frame) {
    const Particles now = scene.play(0.05, 20);
    const auto after = by_id(now);
    ASSERT_EQ(after.size(), now.size());
    for (const auto& [id, p] : after) {
      if (before.contains(id)) {
        ASSERT_NEAR(p.age, before[id].age + 0.05, 1e-4);
      } else {
        ASSERT_LT(p.age, 0.0501);
        newborn.push_back(p);
      }
    }
    for (const auto& [id, p] : before)
      ASSERT_TRUE(after.contains(id) || p.age + 0.0501 > p.rotation);
    before = after;
  }
  EXPECT_NEAR(static_cast<double>(newborn.size()), 3000, 60);
  EXPECT_LT(unevenness(newborn, [](const Particle& p) { return p.rotation - 0.5; }), 0.04);
}

TEST(Quota, BirthsDoNotComeInWavesOnceLivesHaveMixed) {
  Scene scene(layer("quota = 20000\nrate = 1e9\nlife = { min = 1.5, max = 2.5 }"));
  for (double t = 100; t < 104; t += 0.4) {
    EXPECT_NEAR(mean(scene.at(t), [](const Particle& p) { return p.age < 0.4 ? 1 : 0; }), 0.2, 0.03)
        << t;
  }
}

TEST(Quota, BurstsTakeWhatIsLeft) {
  Scene scene(
      layer("quota = 50\nbursts = [{ count = 30 }, { time = 0.5, count = 30 }, { time = 2, count = "
            "99 }]"));
  EXPECT_EQ(scene.at(0.2).size(), 30u);
  EXPECT_EQ(scene.at(0.7).size(), 50u);
  EXPECT_EQ(scene.at(1.2).size(), 20u);
  EXPECT_EQ(scene.at(2.2).size(), 50u);
  EXPECT_TRUE(Scene(layer("quota = 0\nrate = 9\nbursts = [{ count = 3 }]")).at(0.5).empty());
}

TEST(Quota, ARateTakesOverFromABurstAsItsParticlesDie) {
  Scene scene(
      layer("quota = 320\nrate = 5000\nlife = { min = 0.5, max = 3 }\nbursts = [{ count = 999 }]"));
  for (int frame = 0; frame < 50; ++frame)
    EXPECT_THAT(scene.play(0.1, 10).size(), testing::AllOf(testing::Ge(280u), testing::Le(320u)))
        << frame;
}

TEST(Quota, ThatJustFitsChangesNothing) {
  for (const std::string keys : {"rate = 100", "bursts = [{ count = 100 }]\nrepeat = 1",
                                 "rate = 400\nstop = 0.25\nrepeat = 1.5"}) {
    const std::string rest =
        keys + "\nvars = { u = 'random()' }\nspeed = 'u'\nlife = '0.5 + u / 2'";
    EXPECT_EQ(Scene(layer(rest + "\nquota = 100")).at(30.3), Scene(layer(rest)).at(30.3)) << keys;
  }
}

TEST(Quota, WithRoomToSpareTakesNothingAway) {
  const std::vector<std::array<std::string, 3>> cases{
      {"", "rate = 100\nlife = '-log(random())'", "500"},
      {"", "rate = 100\nlife = 'random() < 0.05 ? 10 : 1'", "200"},
      {"", "rate = 100\nlife = { min = 0, max = 3 }\nposition = ['sin(time)', 0]", "200"},
      {"", "rate = '60 + 60 * sin(6 * time)'\nlife = 2", "140"},
      {"", "rate = '1000 * exp(-4 * time)'\nlife = 3", "500"},
      {"duration = 10\nloop = true", "rate = 'time < 0.2 ? 2000 : 0'\nlife = { min = 1, max = 3 }",
       "500"},
      {"duration = 2\nloop = true", "rate = '200 * step(fract(time), 0.2)'\nlife = 3", "200"},
  };
  for (const auto& [top, keys, quota] : cases) {
    const auto total = [](Scene scene) {
      std::size_t sum = 0;
      for (int i = 0; i < 200; ++i) sum += scene.play(0.25, 4).size();
      return static_cast<double>(sum);
    };
    const double free = total(Scene(top + layer(keys)));
    EXPECT_NEAR(total(Scene(top + layer(keys + "\nquota = " + quota))), free, 0.04 * free) << keys;
  }
}

TEST(Quota, EveryPulseGetsThePlacesThatAreFree) {
  Scene scene(layer("rate = 'fract(time) < 0.2 ? 2000 : 0'\nlife = 0.9\nquota = 100"));
  for (const double t : {0.5, 1.5, 2.5}) EXPECT_EQ(scene.at(t).size(), 100u) << t;
}

TEST(Quota, FollowsARateThatChanges) {
  Scene scene("[params]\nflow = 50" +
              layer("quota = 200\nrate = 'flow'\nlife = { min = 0.5, max = 1.5 }"));
  for (const float flow : {50.0f, 5000.0f, 900.0f, 100.0f, 0.0f, 180.0f, 400.0f, 20.0f}) {
    must(scene.world.set(scene.id, "flow", flow));
    EXPECT_NEAR(static_cast<double>(scene.play(4).size()), std::min(flow, 200.0f), 8) << flow;
  }
}

/// The fewest and the most alive over ten seconds, once it has settled.
std::pair<std::size_t, std::size_t> counts(Scene& scene,
                                           const std::function<void(int)>& input = {}) {
  std::vector<std::size_t> seen;
  for (int frame = 0; frame < 600; ++frame) {
    if (input) input(frame);
    const std::size_t count = scene.play(1.0 / 30, 30).size();
    if (frame >= 300) seen.push_back(count);
  }
  return {std::ranges::min(seen), std::ranges::max(seen)};
}

TEST(Quota, StaysNearlyFullUnderEveryKindOfEmission) {
  const std::string keys = "quota = 1000\nlife = { min = 0.2, max = 3 }\n";
  const std::vector<std::pair<std::string, std::size_t>> cases{
      {layer(keys + "rate = '9000 + sin(time)'"), 990},
      {layer(keys + "rate = '2000 + 1200 * sin(time)'"), 990},
      {layer(keys + "rate_per_distance = 3000"), 990},
      {layer(keys + "rate = 9000\nrepeat = 100\nstop = 90"), 880},
      {"duration = 4\nloop = true" + layer(keys + "rate = 9000"), 850},
      {layer(keys + "bursts = [{ count = 300 }]\nrepeat = 0.05"), 850},
      {layer(keys + "rate = 9000\nsize = 'random(time)'"), 880},
  };
  for (const auto& [text, least] : cases) {
    Scene scene(text);
    const auto [fewest, most] = counts(scene, [&](int frame) {
      const auto t = static_cast<float>(frame) / 30;
      must(scene.world.move(scene.id, {{2 * t + std::sin(t), 0, 0}}));
    });
    EXPECT_GE(fewest, least) << text;
    EXPECT_LE(most, 1000u) << text;
  }
}

TEST(Quota, ThinnedBurstsCarryTheirFractions) {
  Scene scene(layer("bursts = [{ count = 1 }]\nrepeat = 0.1\nquota = 5"));
  EXPECT_EQ(counts(scene), (std::pair<std::size_t, std::size_t>{5, 5}));
  EXPECT_THAT(load_error("duration = 1\nloop = true" + layer("rate = 10\nlife = 5\nquota = 4")),
              testing::HasSubstr("'quota' leaves no room"));
}

TEST(Quota, AnUnboundedExpressionThinsNothing) {
  EXPECT_EQ(Scene(layer("bursts = [{ count = 50 }]\nrate = 'time'\nrepeat = 2")).at(0).size(), 51u);
  for (const std::string quota : {"", "quota = 500"}) {
    Scene scene(layer("bursts = [{ count = '30 + time' }]\nrepeat = 1\nlife = 2.5\n" + quota));
    EXPECT_EQ(scene.at(3.2).size(), 31u + 32 + 33);
  }
}

TEST(Quota, LeavesValuesOfTimeAndParamsAsTheyWereAtBirth) {
  Scene scene("[params]\nk = 1" + layer("rate = 20\nlife = 2\nquota = 20\nsize = 'random(time)'") +
              affector("set", "rotation = 'k * cos(time)'"));
  const Particle before = scene.play(4.5).back();
  must(scene.world.set(scene.id, "k", 5.0f));
  const Particle after = by_id(scene.play(0.5)).at({0, before.id});
  EXPECT_EQ(after.size, before.size);
  EXPECT_NEAR(after.rotation, std::cos(5), 1e-5);
}

TEST(Quota, IsNeverPassedWhateverHappens) {
  int tried = 0;
  for (std::uint64_t seed = 0; tried < 80; ++seed) {
    Dice dice(seed);
    const std::string text = random_effect(dice, true);
    const std::size_t at = text.find("quota = ");
    if (at == std::string::npos) continue;
    ++tried;
    const std::size_t quota = std::stoul(text.substr(at + 8));
    Scene scene(text);
    for (int frame = 0; frame < 220; ++frame) {
      if (frame < 100) must(scene.world.advance(0.031));
      if (frame >= 100) random_frame(dice, scene);
      ASSERT_LE(scene.read().size(), frame < 100 ? scene.info().peak : quota)
          << "frame " << frame << text;
    }
    ASSERT_LE(scene.info().peak, quota);
  }
}

}  // namespace
}  // namespace virga::test
