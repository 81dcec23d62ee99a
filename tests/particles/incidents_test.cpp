// What a troupe tells the game, and what the world does to one as a whole.
#include "base/vectors.hpp"
#include "particles/troupe.hpp"
#include "support/families.hpp"
#include "world/state.hpp"

namespace virga::test {
namespace {

using particles::Incident;
using particles::to_seconds;
using particles::to_ticks;

/// An effect's particle layers, played apart from its world.
struct Rehearsal {
  explicit Rehearsal(const std::string& toml, Tasks* tasks = nullptr)
      : scene(toml), evaluator(tasks) {
    const world::Part& effect = scene.world.state().instances.find(scene.id)->effect().parts[0];
    programs = effect.layers;
    troupe.playback.inputs = effect.defaults;
    troupe.assign(programs, evaluator);
    troupe.restart({});
  }

  std::vector<Incident> play(double seconds, double fps, Vec3 velocity = {}) {
    std::vector<Incident> all;
    for (long i = std::lround(seconds * fps); i > 0; --i) {
      const Vec3 place = troupe.playback.path.place().position;
      troupe.advance(to_ticks(1 / fps), {place + velocity * static_cast<float>(1 / fps)});
      all.insert(all.end(), troupe.incidents().begin(), troupe.incidents().end());
    }
    return all;
  }

  std::vector<Vec3> positions(std::size_t index) {
    particles::Table table;
    table.begin(*programs[index]);
    troupe.players()[index].list(table);
    table.finish();
    const Sprites& sprites = evaluator.sprites(*programs[index], table, {});
    std::vector<Vec3> all;
    for (std::size_t i = 0; i < sprites.count; ++i) {
      all.push_back(
          {sprites.get(Sprites::X, i), sprites.get(Sprites::Y, i), sprites.get(Sprites::Z, i)});
    }
    return all;
  }

  Scene scene;
  std::vector<std::shared_ptr<const particles::Program>> programs;
  particles::Evaluator evaluator;
  particles::Troupe troupe;
};

void expect_same_incidents(const std::vector<Incident>& a, const std::vector<Incident>& b) {
  ASSERT_EQ(a.size(), b.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    ASSERT_EQ(std::tuple(a[i].time, a[i].layer, a[i].id, a[i].collision),
              std::tuple(b[i].time, b[i].layer, b[i].id, b[i].collision));
    ASSERT_THAT(a[i].position, IsNear(b[i].position, 1e-4));
  }
}

void expect_same_places(const std::vector<Vec3>& a, const std::vector<Vec3>& b, Vec3 offset = {}) {
  ASSERT_EQ(a.size(), b.size());
  std::size_t apart = 0;
  for (std::size_t i = 0; i < a.size(); ++i) apart += distance(a[i], b[i] + offset) > 2e-3 ? 1 : 0;
  EXPECT_LE(apart, a.size() / 100);
}

TEST(Incidents, EachDeathComesOnceWhereAndWhenItsLifeEnds) {
  for (const std::string& extra : {std::string(), affector("limit", "speed = 100")}) {
    for (const double fps : {0.5, 10.0, 144.0}) {
      Rehearsal stage(
          layer("rate = 100\nlife = 0.255\nspeed = 2\nevents = 'Death'\nintensity = 2") +
          affector("force", "acceleration = [4, 0]") + affector("fade", "rate = [-1, 0, 0]") +
          extra);
      const std::vector<Incident> deaths = stage.play(2, fps);
      ASSERT_EQ(deaths.size(), 175u) << fps;
      for (std::size_t i = 0; i < deaths.size(); ++i) {
        EXPECT_EQ(deaths[i].id, i);
        EXPECT_FALSE(deaths[i].collision);
        EXPECT_NEAR(to_seconds(deaths[i].time), 0.255 + 0.01 * static_cast<double>(i), 1e-6);
        EXPECT_THAT(deaths[i].position, IsNear(vec(2 * 0.255 * 0.255, 0.51), 1e-5));
        EXPECT_THAT(deaths[i].velocity, IsNear(vec(1.02, 2), 1e-5));
        EXPECT_NEAR(deaths[i].color.r, 2 * 0.745, 1e-5);
      }
    }
  }
}

TEST(Incidents, ABallReportsItsBouncesAndThenLiesQuiet) {
  Rehearsal stage(kGround +
                  layer("bursts = [{ count = 1 }]\nlife = 5\nposition = [0, 1.25]\n"
                        "direction = [1, 0]\nspeed = 1\nevents = ['collision', 'death']") +
                  affector("force", "acceleration = [0, -10]") +
                  affector("collide", "bounce = 0.5"));
  const std::vector<Incident> all = stage.play(6, 30);
  ASSERT_EQ(all.size(), 6u);
  double time = 0.5, speed = 5;
  for (const Incident& hit : std::span(all).first(5)) {
    EXPECT_TRUE(hit.collision);
    EXPECT_NEAR(to_seconds(hit.time), time, 2e-4);
    EXPECT_THAT(hit.position, IsNear(vec(time, 0), 2e-4));
    EXPECT_THAT(hit.velocity, IsNear(vec(1, -speed), 2e-3));
    EXPECT_THAT(hit.normal, IsNear(vec(0, 1), 1e-6));
    time += 2 * (speed /= 2) / 10;
  }
  EXPECT_FALSE(all[5].collision);
  EXPECT_THAT(all[5].position, IsNear(vec(5, 0), 1e-3));
  EXPECT_TRUE(stage.troupe.is_over());
}

TEST(Incidents, AWallOrARegionEndsALifeWhereItIsReached) {
  for (const std::string& end :
       {affector("collide", "on_hit = 'die'"), affector("kill", "shape = { type = 'plane' }")}) {
    Rehearsal stage(
        kGround +
        layer("bursts = [{ count = 1 }]\nposition = [0, 1]\nspeed = -7\nevents = 'death'") + end);
    const std::vector<Incident> all = stage.play(2, 60);
    ASSERT_EQ(all.size(), 1u);
    EXPECT_NEAR(to_seconds(all[0].time), 1.0 / 7, 1e-5);
    EXPECT_THAT(all[0].position, IsNear(Vec3{}, 1e-4));
    EXPECT_THAT(all[0].velocity, IsNear(vec(0, -7), 1e-5));
  }
}

std::string with_events(std::string text) {
  for (std::size_t at = 0; (at = text.find("spread", at)) != std::string::npos; at += 30) {
    text.insert(at, "events = 'death'\n");
  }
  return text;
}

TEST(Incidents, OfAFamilyAreTheSameAtAnyFrameRateAndASeekHasNone) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    Dice dice(200 + seed);
    const std::string text = with_events(random_family(dice, seed));
    SCOPED_TRACE(text);
    Rehearsal stage(text);
    const std::vector<Incident> all = stage.play(2, 48);
    EXPECT_GT(std::ranges::count(all, 0u, &Incident::layer), 10);
    const auto restart_at = [&](double time) {
      stage.troupe.playback.now = to_ticks(time);
      stage.troupe.restart({});
      EXPECT_TRUE(stage.troupe.incidents().empty());
    };
    restart_at(0);
    expect_same_incidents(stage.play(2, 0.5), all);
    restart_at(1.5);
    const auto later = std::ranges::upper_bound(all, to_ticks(1.5), {}, &Incident::time);
    expect_same_incidents(stage.play(0.5, 10), {later, all.end()});
  }
}

TEST(Incidents, AreTheSameOnAnyNumberOfThreads) {
  const std::string text =
      layer("bursts = [{ count = 70000 }]\nlife = { min = 0.01, max = 9 }\nevents = 'death'");
  const auto pool = make_thread_pool(2);
  Rehearsal alone(text), shared(text, pool.get());
  const std::vector<Incident> all = alone.play(0.1, 20);
  EXPECT_NEAR(static_cast<double>(all.size()), 700, 100);
  expect_same_incidents(shared.play(0.1, 20), all);
}

TEST(Troupe, AShiftAReplayOrARestoreChangesNothingThatIsSeen) {
  for (const unsigned stepped : {0u, 1u, 2u, 7u}) {
    Dice dice(300 + stepped);
    const std::string text = random_family(dice, stepped);
    SCOPED_TRACE(text);
    Rehearsal stage(text);
    const Vec3 velocity{1, 0, 0.5f}, offset{-3, 4, 1};
    stage.play(1.22, 50, velocity);
    const auto saved = stage.troupe.save();
    const auto go_on = [&] {
      stage.play(0.2, 50, velocity);
      return stage.positions(0);
    };
    const std::vector<Vec3> expected = go_on();
    ASSERT_FALSE(expected.empty());
    stage.troupe.restore(*saved);
    EXPECT_EQ(go_on(), expected);
    stage.troupe.restore(*saved);
    stage.troupe.replay();
    expect_same_places(go_on(), expected);
    stage.troupe.restore(*saved);
    stage.troupe.shift(offset);
    expect_same_places(go_on(), expected, offset);
  }
}

TEST(Troupe, ChildrenThinOutWithTheirParents) {
  Rehearsal stage(layer("name = 'p'\nrate = 100\nlife = 0.5") +
                  child("p", "death", "bursts = [{ count = 3 }]"));
  stage.play(2, 10);
  stage.troupe.set_density(0.25);
  EXPECT_NEAR(static_cast<double>(stage.positions(1).size()), 300, 3);
  stage.play(2, 10);
  EXPECT_NEAR(static_cast<double>(stage.positions(1).size()), 75, 3);
}

}  // namespace
}  // namespace virga::test
