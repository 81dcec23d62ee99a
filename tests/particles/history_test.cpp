// Moving emitters and changing params.
#include <functional>

#include "support/dice.hpp"

namespace virga::test {
namespace {

/// Integrates dv/dt = force - drag * v along one axis, in many small steps.
std::pair<double, double> integrate(double from, double to, double speed,
                                    const std::function<double(double)>& force,
                                    const std::function<double(double)>& drag) {
  constexpr int kSteps = 20000;
  const double dt = (to - from) / kSteps;
  double place = 0;
  for (int i = 0; i < kSteps; ++i) {
    const double t = from + (i + 0.5) * dt;
    const double middle = speed + (force(t) - drag(t) * speed) * dt / 2;
    place += middle * dt;
    speed += (force(t) - drag(t) * middle) * dt;
  }
  return {place, speed};
}

TEST(Params, ChangingForcesAndDragAreIntegrated) {
  Scene scene("[params]\nwind = 1\nthick = 0.5" +
              layer("rate = 5\nlife = 3\ndirection = [1, 0]\nspeed = 2") +
              affector("force", "acceleration = ['wind + 0.5', -1]") +
              affector("drag", "rate = 'thick'") + affector("spin", "speed = '10 * wind'"));
  ASSERT_FALSE(scene.info().stepped);
  scene.play(1.5);
  must(scene.world.set(scene.id, "wind", -4.0f));
  scene.play(0.5);
  must(scene.world.set(scene.id, "thick", 3.0f));
  scene.play(0.5);
  must(scene.world.set(scene.id, "wind", 2.0f));
  const auto wind = [](double t) { return t < 1.5 ? 1 : t < 2.5 ? -4 : 2; };
  const auto thick = [](double t) { return t < 2 ? 0.5 : 3; };
  const Particles all = scene.play(1);
  ASSERT_EQ(all.size(), 15u);
  for (const Particle& p : all) {
    const double birth = 3.5 - p.age;
    const auto [x, vx] = integrate(
        birth, 3.5, 2, [&](double t) { return wind(t) + 0.5; }, thick);
    const auto [y, vy] = integrate(
        birth, 3.5, 0, [](double) { return -1; }, thick);
    EXPECT_THAT(p.position, IsNear(vec(x, y), 1e-3));
    EXPECT_THAT(p.velocity, IsNear(vec(vx, vy), 1e-3));
    EXPECT_NEAR(p.rotation, 10 * integrate(birth, 3.5, 0, wind, [](double) { return 0; }).second,
                0.01);
  }
}

TEST(Params, AForceThatVariesWithTimeIsIntegratedAtAnyTime) {
  Scene scene(layer("rate = 3\nlife = 2") +
              affector("force", "acceleration = ['4 * sin(2 * time)', 0]") +
              affector("drag", "rate = 0.5"));
  ASSERT_FALSE(scene.info().stepped);
  for (const double now : {2.31, 1e6 + 0.31}) {
    for (const Particle& p : scene.at(now)) {
      const auto [x, v] = integrate(
          now - p.age, now, 0, [](double t) { return 4 * std::sin(2 * t); },
          [](double) { return 0.5; });
      EXPECT_NEAR(p.position.x, x, 1e-3);
      EXPECT_NEAR(p.velocity.x, v, 1e-3);
    }
  }
}

TEST(Params, BirthValuesAreLatchedAndARateGoesOnFromItsCount) {
  Scene scene("[params]\nk = 1" + layer("rate = '2 * k'\nlife = '10 / k'\nsize = 'k'"));
  scene.play(1.25);
  must(scene.world.set(scene.id, "k", 4.0f));
  const Particles all = scene.play(0.25);
  ASSERT_EQ(all.size(), 5u);
  const std::array births{0.0, 0.5, 1.0, 1.3125, 1.4375};
  for (std::size_t i = 0; i < 5; ++i) {
    EXPECT_NEAR(1.5 - all[i].age, births[i], 1e-6);
    EXPECT_EQ(all[i].size.x, i < 3 ? 1 : 4);
  }
  EXPECT_EQ(scene.play(5).front().id, 0u);
}

TEST(Params, ARateThatEachParticleScalesIsStillSummed) {
  Scene scene(layer("bursts = [{ count = 1 }]\nlife = 9\nvars = { own = { min = 80, max = 90 } "
                    "}\nsize = 'own'") +
              affector("spin", "speed = 'own * step(time, 2)'"));
  const Particle p = scene.at(5).at(0);
  EXPECT_NEAR(p.rotation, 2 * p.size.x, 1e-3);
}

TEST(Inputs, ToAPausedInstanceTakeNoRoom) {
  Scene scene("[params]\nk = 1" + layer("rate = 9\nsize = 'k'"));
  scene.play(1);
  must(scene.world.set_paused(scene.id, true));
  std::vector<std::size_t> words;
  for (int frame = 1; frame < 100; ++frame) {
    must(scene.world.set(scene.id, "k", static_cast<float>(frame + 1)));
    must(scene.world.move(scene.id, {{static_cast<float>(frame), 0, 0}}));
    scene.play(1, 1);
    words.push_back(scene.world.draw_list(Camera::flat({}, 999, 1)).batches[0].table.size());
  }
  EXPECT_EQ(words.back(), words.front());
  must(scene.world.set_paused(scene.id, false));
  const Particles all = scene.play(0.2);
  EXPECT_TRUE(all.front().size.x == 1 && all.front().position.x == 0);
  EXPECT_TRUE(all.back().size.x == 100 && all.back().position.x == 99);
}

TEST(Inputs, MakeNoLiveParticleJump) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    Dice dice(seed);
    const std::string text = random_effect(dice, false);
    if (text.find("local") != std::string::npos) continue;
    Scene scene(text);
    for (int round = 0; round < 6; ++round) {
      for (int frame = 0; frame < 9; ++frame) random_frame(dice, scene);
      const Particles before = scene.read();
      must(scene.world.set(scene.id, "k", dice.real(0, 4)));
      must(scene.world.set(scene.id, "push", dice.point(9)));
      must(scene.world.teleport(scene.id, {dice.point(9)}));
      must(scene.world.advance(1e-6));
      const Particles after = scene.read();
      std::size_t kept = 0;
      for (const Particle& p : before) {
        // A loop uses its ids again.
        const auto q = std::ranges::find_if(after, [&](const Particle& other) {
          return other.id == p.id && std::abs(other.age - p.age) < 1e-3;
        });
        if (q == after.end()) continue;
        ++kept;
        ASSERT_THAT(q->position, IsNear(p.position, 1e-3)) << text;
        ASSERT_NEAR(q->size.x, p.size.x, 1e-3) << text;
        ASSERT_NEAR(q->color.g, p.color.g, 1e-3) << text;
      }
      ASSERT_GE(kept + 1, before.size()) << text;
    }
  }
}

TEST(Inputs, GiveTheSameResultAtAnyFrameRate) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    const std::string text = random_effect(dice, false);
    const auto play = [&](int fps) {
      Scene scene(text);
      for (int frame = 1; frame <= 2 * fps; ++frame) {
        const float t = static_cast<float>(frame) / static_cast<float>(fps);
        // Before the first frame, a move would be a placing.
        if (2 * frame > fps) must(scene.world.move(scene.id, {{1.37f * (t - 0.5f), 0, 0}}));
        must(scene.world.advance(1.0 / fps));
        if (frame == fps) must(scene.world.set(scene.id, "k", 2.5f));
        if (2 * frame == 3 * fps) must(scene.world.burst(scene.id, 11));
      }
      return scene.read();
    };
    const Particles at_60 = play(60);
    EXPECT_LE(difference(play(30), at_60), 1e-4) << text;
    EXPECT_LE(difference(play(144), at_60), 1e-4) << text;
  }
}

TEST(Moving, SpreadsBirthsAlongThePathButTeleportingDoesNot) {
  Scene scene(layer("rate = 100\nlife = 9"));
  scene.play(0.1, 10);
  must(scene.world.move(scene.id, {{10, 0, 0}}));
  scene.play(0.1, 10);
  must(scene.world.teleport(scene.id, {{50, 0, 0}}));
  const Particles all = scene.play(0.1, 10);
  ASSERT_EQ(all.size(), 31u);
  for (int i = 0; i < 31; ++i) {
    EXPECT_NEAR(all[static_cast<std::size_t>(i)].position.x, i > 20 ? 50 : std::max(0, i - 10),
                1e-4)
        << i;
  }
}

TEST(Moving, BurstsInOneFrameEachKeepTheirPlaceAndParams) {
  Scene scene("[params]\nk = 0" + layer("size = 'k'"));
  scene.play(0.1);
  for (const float x : {1.0f, 2.0f, 3.0f}) {
    must(x == 2 ? scene.world.teleport(scene.id, {{x, 0, 0}})
                : scene.world.move(scene.id, {{x, 0, 0}}));
    must(scene.world.set(scene.id, "k", x));
    must(scene.world.burst(scene.id, 2));
  }
  for (const Particles& all : {scene.read(), scene.play(0.5)}) {
    ASSERT_EQ(all.size(), 6u);
    for (std::size_t i = 0; i < 6; ++i) {
      EXPECT_EQ(all[i].position.x, static_cast<float>(i >> 1) + 1);
      EXPECT_EQ(all[i].size.x, all[i].position.x);
    }
  }
}

TEST(Moving, GravityStaysDownInWorldSpaceAndTurnsInLocalSpace) {
  const auto place = [](const std::string& space) {
    Scene scene(layer("bursts = [{ count = 1 }]\nlife = 9\ndimensions = 2\nposition = [1, "
                      "0]\nspeed = 3\nsize = 1\n"
                      "space = '" +
                      space + "'") +
                    affector("force", "acceleration = [0, -2]"),
                {}, {.position = {10, 0, 0}, .rotation = Quat::about_z(90), .scale = 2});
    scene.play(0.5);
    must(scene.world.move(scene.id, {{20, 0, 0}, Quat::about_z(180), 4}));
    return scene.play(0.5).at(0);
  };
  const Particle left = place("world");
  EXPECT_THAT(left.position, IsNear(vec(10 - 6, 2 - 2), 1e-5));
  EXPECT_THAT(left.velocity, IsNear(vec(-6, -4), 1e-5));
  EXPECT_NEAR(left.rotation, 90, 1e-4);
  EXPECT_EQ(left.size.x, 2);
  const Particle carried = place("local");
  EXPECT_THAT(carried.position, IsNear(vec(20 - 4, -8), 1e-5));
  EXPECT_EQ(carried.size.x, 4);
}

TEST(Moving, ATurnIsSpreadOverTheFrame) {
  Scene scene(layer("rate = 20\nposition = [1, 0]\ndimensions = 2"), {},
              {.rotation = Quat::about_z(170)});
  scene.play(0.1, 10);
  must(scene.world.move(scene.id, {.rotation = Quat::about_z(-150)}));
  const Particle halfway = scene.play(0.1, 10).at(3);
  EXPECT_THAT(halfway.position, IsNear(vec(-0.9848078, -0.1736482), 1e-5));
  EXPECT_NEAR(halfway.rotation, 190, 1e-3);
}

}  // namespace
}  // namespace virga::test
