// The motion of clouds, their keys and their noise, with no GL.
#include "clouds/noise.hpp"
#include "support/scene.hpp"

namespace virga::test {
namespace {

using testing::HasSubstr;
using Phases = std::vector<float>;

std::string cloud_layer(const std::string& keys) {
  return "[params]\npace = 1\n[[layer]]\ntype = 'clouds'\n" + keys;
}

Phases phases(Scene& scene) {
  const auto numbers = scene.world.draw_list({}).batches[0].setting("u_phases");
  return {numbers.begin(), numbers.end()};
}

/// What the classic recipe's coordinates have gained after so much speed times seconds.
Phases gained(double travel) {
  Phases all;
  for (const double rate : {0.1, 0.0, 0.2, 0.2, 0.05, 0.05}) {
    all.push_back(static_cast<float>(std::fmod(rate * travel, 1)));
  }
  return all;
}

/// Each the short way round.
Phases change(const Phases& from, Phases to) {
  for (std::size_t i = 0; i < to.size(); ++i) to[i] = std::remainder(to[i] - from.at(i), 1.0f);
  return to;
}

double gap(const Phases& a, const Phases& b) {
  double most = a.empty() ? 1 : 0;
  for (const double turns : change(a, b)) most = std::max(most, std::abs(turns));
  return most;
}

Phases change_in_a_frame(Scene& scene) {
  const Phases before = phases(scene);
  scene.play(1.0 / 60);
  return change(before, phases(scene));
}

TEST(Drift, ClassicFollowsItsFormulaHoweverLate) {
  Scene scene(cloud_layer("style = 'classic'\nspeed = 0.37"));
  for (const double time : {0.0, 1.3, 1e6 + 0.25, 9e8 + 0.5}) {
    scene.at(time);
    EXPECT_LT(gap(phases(scene), gained(0.37 * time)), 1e-6) << time;
    scene.play(0.5);
    EXPECT_LT(gap(phases(scene), gained(0.37 * (time + 0.5))), 1e-6) << time;
  }
}

TEST(Drift, IsTheIntegralOfASpeedThatIsSet) {
  Scene scene(cloud_layer("style = 'classic'\nspeed = 'pace'"));
  scene.play(2);
  must(scene.world.set(scene.id, "pace", -3.0f));
  EXPECT_LT(gap(phases(scene), gained(2)), 1e-6);
  scene.play(0.5);
  EXPECT_LT(gap(phases(scene), gained(2 - 1.5)), 1e-6);
}

TEST(Drift, IsTheIntegralOfASpeedThatVariesAtAnyFrameRate) {
  const std::string text = cloud_layer("style = 'classic'\nspeed = '1 + sin(time)'");
  Scene sought(text);
  sought.at(7);
  EXPECT_LT(gap(phases(sought), gained(7 + 1 - std::cos(7))), 1e-4);
  for (const int fps : {1, 7, 144}) {
    Scene played(text);
    played.play(7, fps);
    EXPECT_LT(gap(phases(played), phases(sought)), 1e-6) << fps;
  }
  sought.at(9e8);
  EXPECT_NEAR(change_in_a_frame(sought)[0], 0.1 * (1 + std::sin(9e8)) / 60, 3e-5);
}

TEST(Drift, PlayingOnGivesTheBitsOfASeek) {
  for (const std::string top : {"", "duration = 2.55\nloop = true\n"}) {
    for (const std::string keys : {"", "style = 'classic'", "speed = '2 + sin(time)'",
                                   "speed = 1000\nwind = ['999 * sin(time)', 999]"}) {
      Scene played(top + cloud_layer(keys)), sought(top + cloud_layer(keys));
      for (int frame = 1; frame <= 400; ++frame) {
        played.play(1.0 / 48, 48);
        sought.at(frame / 48.0);
        ASSERT_EQ(phases(played), phases(sought)) << top << keys << ", frame " << frame;
      }
    }
  }
}

TEST(Drift, LitIsAsSmoothAfterYearsAndDoesNotJumpWithTheWind) {
  Scene scene(cloud_layer("wind = ['pace', 0]\nevolve = 0"));
  const Phases step = change_in_a_frame(scene), still(step.size());
  ASSERT_GT(gap(step, still), 1e-3);
  scene.at(9e8);
  EXPECT_LT(gap(change_in_a_frame(scene), step), 1e-6);
  const Phases before = phases(scene);
  must(scene.world.set(scene.id, "pace", -1.0f));
  EXPECT_EQ(phases(scene), before);
  EXPECT_LT(gap(change_in_a_frame(scene), change(step, still)), 1e-6);
}

TEST(Drift, LitLoopsWithNoSeamEvenAfterAChange) {
  Scene scene("duration = 20\nloop = true\n" + cloud_layer("speed = 'pace'"));
  scene.play(3);
  const Phases first = phases(scene);
  scene.play(10);
  EXPECT_GT(gap(phases(scene), first), 0.1);
  scene.play(10);
  EXPECT_LT(gap(phases(scene), first), 1e-6);
  scene.at(2e6 + 3);
  EXPECT_LT(gap(phases(scene), first), 1e-6);

  must(scene.world.set(scene.id, "pace", 2.5f));
  const Phases step = change_in_a_frame(scene), changed = phases(scene);
  for (int frame = 0; frame < 1200; ++frame) ASSERT_LT(gap(change_in_a_frame(scene), step), 1e-6);
  EXPECT_LT(gap(phases(scene), changed), 1e-6);
}

TEST(Drift, SurvivesASpeedThatIsNoNumber) {
  Scene scene(cloud_layer("style = 'classic'\nspeed = '(pace - 1) / (pace - 1) / sqrt(pace - 2)'"));
  scene.play(1);
  EXPECT_THAT(phases(scene), testing::Each(testing::AllOf(testing::Ge(0), testing::Le(1))));
}

TEST(CloudKeys, ThatHaveNoEffectOrNoSenseAreRefusedByLine) {
  const std::pair<std::string, std::string> cases[] = {
      {"style = 'classic'\nwind = [1, 0]", ":6: 'wind' of clouds is only for the style 'lit'"},
      {"textures = ['noise', 'noise', 'noise']", "only for the style 'classic'"},
      {"style = 'classic'\ntextures = ['noise']", "must name three images"},
      {"style = 'classic'\ntextures = ['noise', 'noise',\n'gone.png']", ":7: 'textures'"},
      {"style = 'classic'\ntextures = ['noise', 'noise', 3]", "a path or a built-in name"},
      {"view = 'shadows'\nsky = ['#fff']", "does not go with the view 'shadows'"},
      {"night_sky = ['#000']", "needs a 'sky'"},
      {"sky = '#fff'", "must be a list"},
      {"sky = []", "from 1 to 16 colours"},
      {"sky = [0.2, 0.4, 1]", "[r, g, b]"},
      {"wind = [1, 0, 2]", "must be [x, y]"},
      {"amount = 2", "past the limit of 1"}};
  for (const auto& [keys, cause] : cases) {
    EXPECT_THAT(load_error(cloud_layer(keys)), HasSubstr(cause));
  }
}

TEST(CloudNoise, IsNoRougherAcrossItsEdgesThanWithin) {
  for (const int side : {1024, 512, 256}) {
    const Image image = clouds::seamless_noise(side);
    ASSERT_EQ(image.width, side);
    const auto roughness = [&](int line, bool across) {
      const auto grey = [&](int a, int b) {
        return image.rgba[4 * (across ? a % side * side + b : b * side + a % side)];
      };
      double sum = 0;
      for (int i = 0; i < side; ++i) sum += std::abs(grey(line, i) - grey(line + 1, i));
      return sum;
    };
    for (const bool across : {false, true}) {
      double most = 0;
      for (int line = 15; line < side - 1; line += 16)
        most = std::max(most, roughness(line, across));
      EXPECT_GT(most, side / 2);
      EXPECT_LT(roughness(side - 1, across), 1.3 * most);
    }
  }
}

}  // namespace
}  // namespace virga::test
