// Bodies that the liquid carries by itself, against Archimedes.
#include "flow_support.hpp"

namespace virga::liquid::test {
namespace {

struct Harbour {
  static constexpr float kWidth = 2, kDepth = 0.6f;

  explicit Harbour(bool sleep = false)
      : liquid(must(Liquid::create({.spacing = kFine, .sleep = sleep}))) {
    must(liquid.add_solid(walls(0, 0, kWidth, 3)));
    must(liquid.fill(box(0, 0, kWidth, kDepth)));
  }

  void launch(Vec2 box_size, float density) {
    size = box_size;
    body = must(liquid.add_body({.motion = {.pose = {{1.01f, kDepth + size.y / 2}}},
                                 .mass = must(mass_of(Rectangle{{}, size}, density))}));
    must(liquid.add_solid(Rectangle{{}, size}, {.body = body}));
  }

  /// The part of the box that is below the level which the water's volume gives, over two seconds.
  double immersion() {
    double mean = 0;
    for (int tick = 0; tick < 120; tick += 4, run(liquid, 4)) {
      const Pose pose = must(liquid.motion(body)).pose;
      const float surface = kDepth + under * size.x * size.y / kWidth;
      const Vec2 up = in_frame({{}, pose.angle}, {0, 1});
      under = 0;
      for (float x = -0.475f; x < 0.5f; x += 0.05f) {
        for (float y = -0.49f; y < 0.5f; y += 0.02f) {
          if (pose.position.y + dot(up, {x * size.x, y * size.y}) < surface) under += 0.001f;
        }
      }
      mean += under / 30;
    }
    return mean;
  }

  Liquid liquid;
  BodyId body;
  Vec2 size;
  float under = 0.5f;
};

class Raft : public testing::TestWithParam<float> {};

TEST_P(Raft, FloatsAsDeepAsItsDensity) {
  Harbour harbour;
  harbour.launch({0.9f, 15 * kFine}, GetParam());
  run(harbour.liquid, 300);
  EXPECT_NEAR(harbour.immersion(), GetParam(), 0.04);
}
INSTANTIATE_TEST_SUITE_P(Densities, Raft, testing::Values(0.02f, 0.1f, 0.5f, 0.9f));

TEST(Floating, ACrateFiveSpacingsAcrossFloatsOrSinksByItsDensity) {
  Harbour light;
  light.launch({5 * kFine, 5 * kFine}, 0.7f);
  run(light.liquid, 240);
  EXPECT_NEAR(light.immersion(), 0.7, 0.12);

  Harbour heavy;
  heavy.launch({5 * kFine, 5 * kFine}, 2);
  run(heavy.liquid, 60);
  EXPECT_LT(must(heavy.liquid.motion(heavy.body)).pose.position.y, 0.1);
}

TEST(Floating, ABoatWithAHullOfNoThicknessDisplacesItsWeight) {
  Harbour harbour;
  const BodyId boat = must(
      harbour.liquid.add_body({.motion = {.pose = {{1, 0.61f}}},
                               .mass = {.mass = 0.12f, .inertia = 0.01f, .center = {0, 0.05f}}}));
  must(harbour.liquid.add_solid(Chain{{{-0.4f, 0.4f}, {-0.4f, 0}, {0.4f, 0}, {0.4f, 0.4f}}},
                                {.body = boat}));
  run(harbour.liquid, 600);
  const Pose pose = must(harbour.liquid.motion(boat)).pose;
  EXPECT_NEAR(pose.position.y, 0.6 + 0.12 / 2 - 0.12 / 0.8, kFine);
  EXPECT_NEAR(pose.angle, 0, 3);
  EXPECT_EQ(count(harbour.liquid, Rectangle{pose.position + Vec2{0, 0.2f}, {0.76f, 0.36f}}), 0);
}

TEST(Floating, ACrateThatLiesFlatOnTheFloorIsLiftedAllTheSame) {
  for (const float gap : {-0.3f * kFine, 0.0f, 0.5f * kFine}) {
    Liquid liquid = wakeful();
    must(liquid.add_solid(walls(0, 0, 1, 2)));
    const Rectangle crate{{}, {0.3f, 0.2f}};
    const Motion held{.pose = {{0.5f, 0.1f + gap}}};
    const BodyId body = must(liquid.add_body({.motion = held, .mass = must(mass_of(crate, 1))}));
    must(liquid.add_solid(crate, {.body = body}));
    must(liquid.fill(box(0, 0, 1, 0.8f)));
    for (int tick = 0; tick < 60; ++tick) {
      must(liquid.set_motion(body, held));
      liquid.step();
    }
    EXPECT_NEAR(must(liquid.push(body)).impulse.y * 60, kGravity * 0.3 * 0.2, 0.03) << gap;
  }
}

TEST(Floating, ALightBodyThatLiesOnAHeavyOneIsLifted) {
  for (const Shape& shape : {Shape(Rectangle{{}, {0.2f, 0.2f}}), Shape(Circle{{}, 0.1f})}) {
    Liquid liquid = wakeful();
    must(liquid.add_solid(walls(0, 0, 1, 2)));
    std::vector<std::pair<BodyId, Motion>> held;
    for (const float y : {0.1f, 0.3f}) {
      const Motion motion{.pose = {{0.5f, y}}};
      held.emplace_back(must(liquid.add_body({motion, must(mass_of(shape, y < 0.2f ? 3 : 1))})),
                        motion);
      must(liquid.add_solid(shape, {.body = held.back().first}));
    }
    must(liquid.fill(box(0, 0, 1, 1)));
    double lift = 0;
    for (int tick = 0; tick < 120; ++tick) {
      for (const auto& [body, motion] : held) must(liquid.set_motion(body, motion));
      liquid.step();
      if (tick >= 60) lift += must(liquid.push(held[1].first)).impulse.y;
    }
    EXPECT_NEAR(lift / (kGravity * must(mass_of(shape, 1)).mass), 1, 0.25) << shape.index();
  }
}

TEST(Floating, SprayGivesABodyItsMomentum) {
  Liquid liquid = wakeful({.spacing = kFine, .gravity = {}});
  const BodyId plate = must(liquid.add_body({.mass = {.mass = 0.05f}}));
  must(liquid.add_solid(Chain{{{0, -1}, {0, 1}}}, {.body = plate}));
  for (int i = -8; i <= 8; ++i)
    drop(liquid, {-0.3f, 0.1f * static_cast<float>(i)}, of(Water, {3, 0}));
  const Measure before = must(liquid.measure());
  run(liquid, 20);
  const float speed = before.mass * 3 / (before.mass + 0.05f);
  EXPECT_NEAR(must(liquid.motion(plate)).velocity.x, speed, 0.05 * speed);
}

TEST(Floating, ARaftSleepsWithItsPoolAndAWaveWakesBoth) {
  Harbour harbour(true);
  harbour.launch({0.6f, 0.2f}, 0.5f);
  run(harbour.liquid, 600);
  ASSERT_TRUE(run_until_asleep(harbour.liquid));
  EXPECT_NEAR(harbour.immersion(), 0.5, 0.06);
  EXPECT_EQ(harbour.liquid.statistics().awake, 0);
  const Vec2 resting = must(harbour.liquid.motion(harbour.body)).pose.position;
  must(harbour.liquid.explode(resting - Vec2{0, 0.3f}, 0.3f, 4));
  run(harbour.liquid, 10);
  EXPECT_GT(length(must(harbour.liquid.motion(harbour.body)).pose.position - resting), 0.005);
}

}  // namespace
}  // namespace virga::liquid::test
