// Sub-emitters, and velocity from the emitter.
#include <set>

#include "support/families.hpp"

namespace virga::test {
namespace {

using testing::HasSubstr;

Particles of_layer(Particles all, std::uint32_t index) {
  std::erase_if(all, [index](const Particle& p) { return p.layer != index; });
  return all;
}

const std::string kRocket =
    layer(
        "name = 'rocket'\nbursts = [{ count = 1 }]\nlife = 1\ndirection = [3, 4]\nspeed = 5\n"
        "color = [1, 0.5, 0.25, 0.5]\nsize = 0.4") +
    affector("force", "acceleration = [0, -2]") + affector("scale", "rate = 1");
const std::string kNeedsSteps = affector("limit", "speed = 100");

Vec3 rocket_at(double t) { return vec(3 * t, 4 * t - t * t); }

TEST(SubEmitters, ADeathHandsDownPlaceVelocityAndColour) {
  for (const std::string& extra : {std::string(), kNeedsSteps}) {
    Scene scene(
        child("rocket", "death",
              "bursts = [{ count = 2 }, { time = 0.1, count = 3 }]\nposition = [0, 0, 1]\n"
              "inherit_velocity = 0.5\ninherit_color = 1\nsize = 'parent_size + parent_age'") +
        kRocket + extra);
    EXPECT_FALSE(scene.info(0).stepped);
    EXPECT_EQ(scene.info(0).why_cpu, "");
    EXPECT_EQ(scene.info(0).peak, 5u);
    EXPECT_EQ(scene.info(1).why_cpu.empty(), extra.empty());
    EXPECT_TRUE(of_layer(scene.at(0.99), 0).empty());
    EXPECT_EQ(scene.at(1).size(), 2u);
    EXPECT_EQ(scene.at(1.1).size(), 5u);
    const Particles stars = scene.at(1.5);
    ASSERT_EQ(stars.size(), 5u);
    for (const Particle& p : stars) {
      const double age = p.id < 2 ? 0.5 : 0.4;
      EXPECT_NEAR(p.age, age, 1e-5);
      EXPECT_THAT(p.position, IsNear(vec(3 + 1.5 * age, 3 + age, 1), 1e-4));
      EXPECT_THAT(p.velocity, IsNear(vec(1.5, 1), 1e-4));
      EXPECT_NEAR(p.size.x, 2.4, 1e-4);
      EXPECT_EQ(p.color, (Color{1, 0.5f, 0.25f, 1}));
    }
    scene.play(0.55);
    EXPECT_FALSE(scene.world.finished(scene.id));
    scene.play(0.15);
    EXPECT_TRUE(scene.world.finished(scene.id));
  }
}

TEST(SubEmitters, APathIsSownAtEvenIntervalsUntilTheParentDies) {
  for (const std::string& extra : {std::string(), kNeedsSteps}) {
    Scene scene(kRocket + extra + child("rocket", "path", "rate = 50\nlife = 0.205"));
    for (const auto& [time, first, last] :
         {std::tuple(0.1, 0, 5), std::tuple(0.73, 27, 36), std::tuple(1.15, 48, 49)}) {
      const Particles trail = of_layer(scene.at(time), 1);
      ASSERT_EQ(trail.size(), std::size_t(last - first + 1)) << time;
      for (std::size_t i = 0; i < trail.size(); ++i) {
        const double born = (first + static_cast<double>(i)) / 50;
        EXPECT_NEAR(trail[i].age, time - born, 1e-5);
        EXPECT_THAT(trail[i].position, IsNear(rocket_at(born), 2e-5));
      }
    }
  }
}

TEST(SubEmitters, ASplashStartsWhereAndWhenTheDropLands) {
  const double fall = std::sqrt(2 * 1.0 / 10);
  Scene scene(kGround +
              layer("name = 'drop'\nbursts = [{ count = 1 }]\nlife = 9\nposition = [0, 1]\n"
                    "direction = [1, 0]\nspeed = 2") +
              affector("force", "acceleration = [0, -10]") + affector("collide", "bounce = 0.5") +
              child("drop", "collision",
                    "bursts = [{ count = 1 }]\nlife = 9\ndirection = 'normal'\n"
                    "speed = '-dot(parent_velocity, normal)'"));
  EXPECT_EQ(scene.at(fall - 0.001).size(), 1u);
  EXPECT_EQ(scene.at(fall + 0.001).size(), 2u);
  const Particles splashes = of_layer(scene.at(1), 1);
  ASSERT_EQ(splashes.size(), 2u);
  for (std::size_t i = 0; i < 2; ++i) {
    const double time = fall * static_cast<double>(i + 1);
    const double speed = 10 * fall / static_cast<double>(i + 1);
    EXPECT_NEAR(splashes[i].age, 1 - time, 1e-4);
    EXPECT_THAT(splashes[i].position, IsNear(vec(2 * time, speed * (1 - time)), 1e-3));
  }
  // Each bounce is half as fast, until it would be over within a step. Lying still is no collision.
  EXPECT_EQ(of_layer(scene.at(8), 1).size(), 5u);
}

// The parent's own layer is the truth: a child that stands still marks where that was drawn.
TEST(SubEmitters, AChildStaysWhereItsParentWasWhateverChangedSince) {
  const std::string parent =
      "[params]\nk = { value = 1, min = 0, max = 60 }\n" +
      layer("name = 'p'\nrate = 10\nlife = 1\nspeed = 'k'\nspread = 60\ninherit_velocity = 0.3") +
      affector("force", "acceleration = ['4 * sin(5 * time)', '-k']") +
      affector("drag", "rate = 'k'") +
      affector("force", "acceleration = [0, 0, { min = 1, max = 2 }]") +
      affector("orbit", "center = [1, 0]\nspeed = '40 * k + 30 * cos(3 * time)'") +
      affector("set", "position = 'position + vec3(0, sin(2 * time), age)'") +
      affector("fade", "rate = ['-0.02 * k', 0, 0]");
  const std::string marks =
      "rate = 10\nlife = 2\ncolor = 'parent_color'\n"
      "size = ['parent_id', 'parent_age']\nrotation = 'parent_velocity.y'";
  for (const double start : {0.0, 1e6}) {
    Scene scene(parent + child("p", "path", marks));
    must(scene.world.seek(scene.id, start));
    std::map<std::pair<long, long>, Particle> seen;
    std::size_t checked = 0;
    for (int frame = 1; frame <= 25; ++frame) {
      must(scene.world.move(scene.id, {vec(0.2 * frame, std::sin(frame))}));
      must(scene.world.advance(0.1));
      for (const Particle& p : scene.read()) {
        if (p.layer == 0) seen[{static_cast<long>(p.id), std::lround(p.age * 10)}] = p;
        const auto was = seen.find({std::lround(p.size.x), std::lround(p.size.y * 10)});
        if (p.layer == 0 || was == seen.end()) continue;
        ASSERT_THAT(p.position, IsNear(was->second.position, 3e-4)) << frame << " " << p.age;
        ASSERT_NEAR(p.color.r, was->second.color.r, 1e-5);
        ++checked;
      }
      if (frame % 4 == 0) must(scene.world.set(scene.id, "k", frame % 8 == 0 ? 2.0f : 50.0f));
    }
    EXPECT_GT(checked, 1500u);
  }
}

TEST(SubEmitters, ALookGoesByTheChildsBirthAndACountByItsFounders) {
  Scene scene("[params]\nk = 1\n" + layer("name = 'p'\nrate = 1\nlife = 0.8") +
              child("p", "death", "bursts = [{ count = '2 * k' }]\nlife = 9\nsize = 'k'"));
  scene.play(1.5);
  must(scene.world.set(scene.id, "k", 3.0f));
  const Particles stars = of_layer(scene.play(1.4), 1);
  ASSERT_EQ(stars.size(), 2u + 2 + 6);
  EXPECT_EQ(by_id(stars).size(), stars.size());
  for (const Particle& p : stars) EXPECT_EQ(p.size.x, p.age > 2 ? 1 : 3);
}

TEST(SubEmitters, ASteppedChildMeetsTheInstancesCollidersAndFields) {
  for (const std::string space : {"world", "local"}) {
    Scene scene(
        "[[collider]]\nshape = { type = 'plane' }\n" +
            layer("name = 'p'\nbursts = [{ count = 1 }]\nspeed = 2\nspace = '" + space + "'") +
            child("p", "death", "bursts = [{ count = 1 }]\nlife = 9") +
            affector("attract", "center = [0, -50]\nstrength = 4") +
            affector("collide", "on_hit = 'stick'"),
        {}, {.position = {5, 7, 0}});
    EXPECT_THAT(scene.at(1.5)[0].position, IsNear(vec(5, 7 + 2 - 0.5), 1e-4));
    EXPECT_THAT(scene.at(4)[0].position, IsNear(vec(5, 7), 1e-3));
  }
}

TEST(SubEmitters, SeekingAndEveryFrameRateAgree) {
  for (unsigned seed = 0; seed < 16; ++seed) {
    Dice dice(seed);
    const std::string text = random_family(dice, seed < 8 ? 0 : seed % 8);
    SCOPED_TRACE(text);
    Scene scene(text);
    const Particles sought = scene.at(2.52);
    EXPECT_FALSE(of_layer(sought, 2).empty());
    EXPECT_EQ(by_id(sought).size(), sought.size());
    for (const int fps : {25, 100}) {
      must(scene.world.seek(scene.id, 0));
      EXPECT_LE(difference(scene.play(2.52, fps), sought), 1e-4) << fps;
    }
    for (std::uint32_t i = 0; i < 3 && seed < 8; ++i) {
      EXPECT_LE(of_layer(sought, i).size(), scene.info(i).peak);
    }
  }
}

TEST(SubEmitters, NoInputMovesALiveChildAndBoundsHoldThemAll) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    Dice dice(100 + seed);
    const std::string text = random_family(dice, seed < 8 ? 0 : seed - 7, true);
    SCOPED_TRACE(text);
    Scene scene(text);
    for (int frame = 0; frame < 40; ++frame) {
      random_frame(dice, scene);
      const Particles before = scene.read();
      const Box box = must(scene.world.bounds(scene.id));
      for (const Particle& p : before) {
        Box both = box;
        both.include({p.position, p.position});
        ASSERT_TRUE(both.min == box.min && both.max == box.max) << frame;
      }
      must(scene.world.set(scene.id, "k", dice.real(0.5, 2)));
      const Particles after = scene.read();
      ASSERT_EQ(after.size(), before.size()) << frame;
      for (std::size_t i = 0; i < after.size(); ++i) {
        ASSERT_EQ(after[i].id, before[i].id);
        ASSERT_LE(distance(after[i].position, before[i].position), 1e-3) << frame;
      }
    }
  }
}

TEST(SubEmitters, ALoopRepeatsAndAPrewarmIsAHeadStart) {
  const std::string family =
      "rate = 4\nlife = 0.7\nspread = 50\nspeed = 2" +
      child("p", "death", "bursts = [{ count = 3 }]\nspread = 180\nspeed = 1") +
      affector("set", "size = '1 + birth'");
  Scene loop("duration = 1\nloop = true" + layer("name = 'p'\n" + family));
  const Particles first = loop.at(0.13);
  EXPECT_EQ(of_layer(first, 1).size(), 12u);
  EXPECT_LE(difference(loop.at(7.13), first), 1e-5);
  for (const Particle& p : of_layer(first, 1))
    EXPECT_NEAR(p.size.x, 1 + std::fmod(1.13 - p.age, 1), 1e-5);

  Scene cold(layer("name = 'p'\n" + family)), warm(layer("name = 'p'\nprewarm = 2\n" + family));
  const Particles late = cold.at(2.13), early = warm.at(0.13);
  ASSERT_EQ(late.size(), early.size());
  for (std::size_t i = 0; i < late.size(); ++i)
    EXPECT_THAT(early[i].position, IsNear(late[i].position, 1e-5));
}

TEST(SubEmitters, SiblingsAndCousinsDrawApart) {
  Scene scene(layer("name = 'p'\nbursts = [{ count = 60 }]") +
              child("p", "birth", "bursts = [{ count = 60 }]\nsize = { min = 0, max = 1 }"));
  const Particles all = of_layer(scene.at(0.5), 1);
  ASSERT_EQ(all.size(), 3600u);
  EXPECT_LT(unevenness(all, [](const Particle& p) { return p.size.x; }), 0.03);
  std::set<float> sizes;
  for (const Particle& p : all) sizes.insert(p.size.x);
  EXPECT_GT(sizes.size(), 3590u);
}

TEST(SubEmitters, SiblingsAreNumberedFromZeroAtAnyTime) {
  Scene scene(layer("name = 'a'\nrate = 1\nlife = 0.5\nvisible = false") +
              layer("parent = { layer = 'a', on = 'death' }\nbursts = [{ count = 1000 }]\n"
                    "life = 0.4\nposition = ['sibling', 0]"));
  for (const double time : {0.7, 16777.7, 1e6 + 0.7}) {
    std::vector<float> numbers;
    for (const Particle& child : scene.at(time)) numbers.push_back(child.position.x);
    std::ranges::sort(numbers);
    ASSERT_EQ(numbers.size(), 1000u);
    for (std::size_t i = 0; i < numbers.size(); ++i) ASSERT_EQ(numbers[i], i) << time;
  }
}

TEST(SubEmitters, AnUnseenParentStillHasChildren) {
  Scene scene(layer("name = 'p'\nvisible = false\nbursts = [{ count = 1 }]\nspeed = 2") +
              child("p", "path", "bursts = [{ time = 0.5, count = 1 }, { time = 1, count = 9 }]"));
  for (const double time : {0.7, 1.2}) {
    const Particles all = scene.at(time);
    ASSERT_EQ(all.size(), 1u);
    EXPECT_THAT(all[0].position, IsNear(vec(0, 1), 1e-6));
  }
}

TEST(SubEmitters, MistakesAreNamed) {
  const std::string burst = "bursts = [{ count = 5000 }]\n";
  const std::string p = layer("name = 'p'\n" + burst);
  std::string chain = p;
  for (std::string name = "p"; name.size() < 10; name += 'p') {
    chain += child(name, "death", "bursts = [{ count = 1 }]\nname = '" + name + "p'");
  }
  const std::pair<std::string, std::string> cases[] = {
      {p + child("pp", "death", burst),
       "fx.toml:10: 'layer' of parent names the unknown layer 'pp'"},
      {p + p + child("p", "death", burst), "which 2 layers are called"},
      {child("b", "death", "name = 'a'") + child("a", "death", "name = 'b'"), "its own ancestor"},
      {chain, "limit of 8 ancestors"},
      {p + child("p", "death", burst), "25000000 particles at once, past the limit"},
      {p + child("p", "collision", burst), "no collide affector"},
      {p + child("p", "death", ""), "needs 'bursts' or a 'rate'"},
      {p + child("p", "death", "rate = 5"), "needs a 'stop'"},
      {p + child("p", "path", "rate = 'time'"), "cannot read 'time'"},
      {p + child("p", "path", "rate = 5\nquota = 3"), "give the parent one"},
      {p + child("p", "path", "rate = 5\nspace = 'local'"), "must be that of the parent"},
      {p + child("p", "path", "rate = 5\ndirection = 'normal'"), "unknown name 'normal'"},
      {p + "visible = false", "leaves nothing"},
      {p + "repeat = 0.01\nquota = 1" + child("p", "birth", "bursts = [{ count = 1 }]\nlife = 999"),
       "than the limit of 65536"},
      {p + "inherit_color = 1", "no effect without a 'parent'"},
      {p + "events = 'collision'", "no collide affector"},
      {p + "events = ['birth']", "expected collision or death"},
      {layer("rate = 5\nquota = 3\nribbon = {}"), "would break a ribbon up"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(load_error(text), HasSubstr(message));
}

TEST(InheritedVelocity, IsTheEmittersAtBirthHoweverItIsTurnedOrScaled) {
  Transform place{.rotation = {0, 0, 1, 1}, .scale = 2};
  Scene scene(layer("rate = 10\nstart = 0.05\nlife = 9\ninherit_velocity = 0.5"), {},
              {.rotation = place.rotation, .scale = place.scale});
  must(scene.world.advance(1e-8));  // Until it has begun, a move is no travel.
  for (int frame = 1; frame <= 10; ++frame) {
    place.position.x += static_cast<float>(frame);
    must(scene.world.move(scene.id, place));
    must(scene.world.advance(0.1));
  }
  must(scene.world.burst(scene.id, 1));
  const Particles all = scene.play(2);
  const Box box = must(scene.world.bounds(scene.id));
  for (std::size_t i = 0; i < 12; ++i) {
    const double speed = i == 11 ? 0 : 10.0 * static_cast<double>(std::min<std::size_t>(i + 1, 10));
    EXPECT_THAT(all[i].velocity, IsNear(vec(speed / 2, 0), 1e-3)) << i;
    EXPECT_LE(all[i].position.x, box.max.x);
  }
}

// A ribbon's points, in the order in which they are joined.
std::vector<std::vector<Vec3>> strands_of(Scene& scene) {
  std::vector<std::vector<Vec3>> strands;
  for (const Batch& batch : scene.world.draw_list(Camera::flat({}, 1000, 1)).batches) {
    if (batch.look.geometry != Geometry::Ribbons) continue;
    const Sprites& points = scene.world.evaluate(batch);
    const std::uint32_t* words = points.fields[Sprites::Strand].words;
    for (std::size_t i = 0; i < points.count; ++i) {
      if (i == 0 || words[i] != words[i - 1]) strands.emplace_back();
      strands.back().push_back(
          {points.get(Sprites::X, i), points.get(Sprites::Y, i), points.get(Sprites::Z, i)});
    }
  }
  return strands;
}

void expect_ends(const std::vector<Vec3>& strand, Vec3 tail, Vec3 head, double tolerance = 1e-4) {
  EXPECT_THAT(strand.front(), IsNear(tail, tolerance));
  EXPECT_THAT(strand.back(), IsNear(head, 1e-4));
  for (std::size_t i = 1; i < strand.size(); ++i) EXPECT_GE(strand[i].x, strand[i - 1].x - 1e-5);
}

TEST(Ribbons, RunFromWhereTheEmitterWasALifeAgoToWhereItIs) {
  for (const std::string rate : {"rate = 7", "rate_per_distance = 1.3"}) {
    Scene scene(layer("ribbon = {}\nlife = 0.5\n" + rate));
    must(scene.world.advance(1e-8));
    const auto x = [](double time) { return 4 * std::clamp(time, 0.0, 1.0); };
    for (int frame = 1; frame < 75; ++frame) {
      const double time = frame / 50.0;
      must(scene.world.move(scene.id, {vec(x(time), 0)}));
      must(scene.world.advance(0.02));
      if (frame == 50) must(scene.world.stop(scene.id));
      const auto strands = strands_of(scene);
      ASSERT_EQ(strands.size(), 1u) << frame;
      expect_ends(strands[0], vec(x(time - 0.5), 0), vec(x(time), 0));
    }
    EXPECT_TRUE(scene.play(0.1).empty());
    EXPECT_TRUE(scene.world.finished(scene.id));
  }
}

TEST(Ribbons, BreakAtTeleportsAtGapsAndBetweenInstances) {
  Scene scene("[params]\non = 1" + layer("ribbon = {}\nlife = 9\nrate = '7 * on'"), {},
              {.seed = 1});
  const auto go = [&](double x) {
    must(scene.world.move(scene.id, {vec(x, 0)}));
    must(scene.world.advance(0.5));
  };
  go(0);
  go(1);
  must(scene.world.teleport(scene.id, {vec(5, 0)}));
  go(6);
  must(scene.world.set(scene.id, "on", 0.0f));
  go(7);
  must(scene.world.set(scene.id, "on", 1.0f));
  must<InstanceId>(scene.world.play(scene.effect, {.position = {20, 0, 0}, .seed = 1}));
  go(8);
  const auto strands = strands_of(scene);
  ASSERT_EQ(strands.size(), 4u);
  expect_ends(strands[0], vec(0, 0), vec(1, 0));
  expect_ends(strands[1], vec(5, 0), vec(6, 0));
  expect_ends(strands[2], vec(7, 0), vec(8, 0));
  expect_ends(strands[3], vec(20, 0), vec(20, 0));
}

TEST(Ribbons, TrailEachParentAndShrinkIntoWhereItDied) {
  for (const std::string& extra : {std::string(), kNeedsSteps}) {
    std::string rockets = kRocket;
    rockets.replace(rockets.find("count = 1"), 9, "count = 2");
    Scene scene(rockets + extra + child("rocket", "path", "ribbon = {}\nrate = 17\nlife = 0.3"));
    for (int frame = 1; frame < 65; ++frame) {
      const double time = frame / 50.0;
      must(scene.world.advance(0.02));
      const auto strands = strands_of(scene);
      ASSERT_EQ(strands.size(), 2u) << frame;
      for (const auto& strand : strands) {
        // Behind a stepped parent, the tail runs along the chord between two points.
        expect_ends(strand, rocket_at(std::max(time - 0.3, 0.0)), rocket_at(std::min(time, 1.0)),
                    extra.empty() ? 1e-4 : 1e-3);
      }
    }
    EXPECT_TRUE(scene.play(0.1).empty());
  }
}

TEST(Ribbons, ThatAreSteppedKeepTheirHeads) {
  const std::string blown =
      "ribbon = {}\nrate = 10\nlife = 0.45\n" + affector("wind", "acceleration = [0, 0, 2]");
  Scene scene(kRocket + child("rocket", "path", blown) + layer(blown));
  scene.play(0.74, 50);
  const auto strands = strands_of(scene);
  ASSERT_EQ(strands.size(), 2u);
  expect_ends(strands[0], vec(0.9, 1.11, 0.44 * 0.44), rocket_at(0.74));
  expect_ends(strands[1], vec(0, 0, 0.44 * 0.44), vec(0, 0));
}

}  // namespace
}  // namespace virga::test
