#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "import/agreement.hpp"
#include "import/runtime_model.hpp"

namespace virga::import_test {
namespace {

// One particle, born at time 0, that lives 2 s.
Keys one_particle(Keys keys) {
  keys.insert({{"maxParticles", "120"}, {"duration", "0"}});
  return keys;
}

Particle particle_at(const Keys& keys, int frame) {
  const std::vector<Particle> particles = play_to(imported(one_particle(keys)), frame);
  EXPECT_EQ(particles.size(), 1u);
  return particles.empty() ? Particle{} : particles.front();
}

Keys with(Keys keys, const Keys& changes) {
  for (const auto& [key, value] : changes) keys[key] = value;
  return keys;
}

Keys thrown() { return {{"angle", "30"}, {"speed", "200"}}; }
Keys falling() { return with(thrown(), {{"gravityx", "20"}, {"gravityy", "-150"}}); }
Keys swirling() {
  return with(thrown(), {{"radialAcceleration", "-180"}, {"tangentialAcceleration", "70"}});
}
Keys orbiting() {
  return with(falling(), {{"emitterType", "1"},
                          {"maxRadius", "40.7"},
                          {"minRadius", "150.7"},
                          {"rotatePerSecond", "100.7"},
                          {"sourcePositionVariancex", "50"}});
}
Keys turning() { return {{"rotationStart", "20"}, {"rotationEnd", "740"}}; }
Keys facing() { return with(with(falling(), turning()), {{"rotationIsDir", "<true/>"}}); }
Keys flipped(const Keys& keys) { return with(keys, {{"yCoordFlipped", "-1"}}); }

struct MotionCase {
  const char* name;
  Keys keys;
  // The runtime's steps add about acceleration·t/120 to the exact path, which the import follows.
  double points = 0.02;
};

std::string case_name(const testing::TestParamInfo<MotionCase>& test) { return test.param.name; }

class Path : public testing::TestWithParam<MotionCase> {};

TEST_P(Path, FollowsTheRuntime) {
  const Keys keys = one_particle(GetParam().keys);
  const std::vector<int> frames{1, 20, 60, 115};
  const auto played = play(imported(keys), frames);
  RuntimeModel model(scan_keys(plist(emitter(keys))), 0);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    SCOPED_TRACE("frame " + std::to_string(frames[i]));
    ASSERT_EQ(played[i].size(), 1u);
    const Particle ours = played[i][0], theirs = model.play_to(frames[i]).at(0);
    EXPECT_NEAR(ours.position.x, theirs.position.x, GetParam().points);
    EXPECT_NEAR(ours.position.y, theirs.position.y, GetParam().points);
    EXPECT_EQ(ours.position.z, 0);
    EXPECT_NEAR(ours.size.x, theirs.size.x, 1e-3);
    EXPECT_NEAR(ours.size.y, theirs.size.y, 1e-3);
    EXPECT_NEAR(std::remainder(ours.rotation - theirs.rotation, 360), 0, 1e-2);
    for (const auto channel : {&Color::r, &Color::g, &Color::b, &Color::a}) {
      EXPECT_NEAR(ours.color.*channel, theirs.color.*channel, 1e-3);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    , Path,
    testing::Values(
        MotionCase{"Thrown", thrown()}, MotionCase{"Backwards", with(thrown(), {{"speed", "-90"}})},
        MotionCase{"Falling", falling(), 2.5},
        MotionCase{"FallingFlipped", flipped(falling()), 2.5},
        MotionCase{"Frozen", with(falling(), {{"yCoordFlipped", "0"}})},
        MotionCase{"Radial", with(thrown(), {{"radialAcceleration", "90"}}), 1.5},
        MotionCase{"Tangential", with(thrown(), {{"tangentialAcceleration", "90"}}), 1.5},
        MotionCase{"Swirling", swirling(), 4},
        MotionCase{"SwirlingFlipped", flipped(swirling()), 4},
        MotionCase{"SwirlingAndFalling", with(swirling(), falling()), 4},
        MotionCase{"Orbiting", orbiting()}, MotionCase{"OrbitingFlipped", flipped(orbiting())},
        MotionCase{"OrbitingAtOneRadius",
                   with(orbiting(), {{"minRadius", "-1"}, {"minRadiusVariance", "30"}})},
        MotionCase{"OrbitingThroughTheCentre", with(orbiting(), {{"minRadius", "-60"}})},
        MotionCase{"OrbitingTruncated", with(orbiting(), {{"configName", "orbit"}})},
        MotionCase{"Turning", turning()}, MotionCase{"Facing", facing(), 2.5},
        MotionCase{"FacingBackwards", with(facing(), {{"speed", "-90"}}), 2.5},
        MotionCase{"FacingFlipped", flipped(facing()), 2.5},
        MotionCase{"FacingInRadiusMode", with(facing(), orbiting())},
        MotionCase{"Growing", {{"startParticleSize", "-8"}, {"finishParticleSize", "50"}}},
        MotionCase{"Shrinking", {{"finishParticleSize", "-2"}}},
        MotionCase{"KeepingItsSize",
                   {{"finishParticleSize", "-1"}, {"finishParticleSizeVariance", "9"}}},
        MotionCase{
            "Fading",
            {{"startColorRed", "3"}, {"finishColorRed", "0.2"}, {"finishColorAlpha", "-1"}}}),
    case_name);

class Scatter : public testing::TestWithParam<MotionCase> {};

TEST_P(Scatter, MatchesTheRuntime) {
  const Keys keys = with(GetParam().keys, {{"maxParticles", "400"}, {"particleLifespan", "1"}});
  expect_agreement(imported(keys), emitter(keys));
}

INSTANTIATE_TEST_SUITE_P(
    , Scatter,
    testing::Values(
        MotionCase{"Rectangle",
                   {{"sourcePositionVariancex", "-80"}, {"sourcePositionVariancey", "15"}}},
        MotionCase{"Fan", with(thrown(), {{"angleVariance", "-50"}, {"speedVariance", "300"}})},
        MotionCase{"FanOfOneAndAHalfTurns", with(thrown(), {{"angleVariance", "270"}})},
        MotionCase{"Forces", with(swirling(), {{"radialAccelVariance", "400"},
                                               {"tangentialAccelVariance", "400"}})},
        MotionCase{"Orbits", with(orbiting(), {{"angleVariance", "20"},
                                               {"maxRadiusVariance", "90"},
                                               {"minRadiusVariance", "200"},
                                               {"rotatePerSecondVariance", "90"}})},
        MotionCase{"SizesFlooredAtBothEnds",
                   {{"startParticleSizeVariance", "90"}, {"finishParticleSizeVariance", "60"}}},
        MotionCase{"Rotations", {{"rotationStartVariance", "90"}, {"rotationEndVariance", "90"}}},
        MotionCase{"ColorsClampedAtBothEnds",
                   {{"startColorVarianceRed", "2"},
                    {"finishColorRed", "0"},
                    {"finishColorVarianceRed", "2"},
                    {"finishColorVarianceAlpha", "0.5"}}}),
    case_name);

TEST(Motion, TheEditorsSourcePositionIsDropped) {
  const Particle particle =
      particle_at({{"sourcePositionx", "170"}, {"sourcePositiony", "229"}}, 9);
  EXPECT_EQ(particle.position, Vec3{});
}

TEST(Motion, RadiusModeStartsOnTheLeftAndTurnsCounterClockwise) {
  const Keys keys{
      {"emitterType", "1"}, {"maxRadius", "100"}, {"minRadius", "100"}, {"rotatePerSecond", "30"}};
  const Particle particle = particle_at(keys, 60);
  EXPECT_NEAR(particle.position.x, -86.6, 0.01);
  EXPECT_NEAR(particle.position.y, -50, 0.01);
}

TEST(Motion, RotationIsClockwiseAndNotWrapped) {
  EXPECT_NEAR(particle_at(turning(), 90).rotation, -560, 0.01);
}

TEST(Motion, SpritesFaceTheirOwnHeading) {
  const auto particles = play_to(imported({{"rotationIsDir", "<true/>"},
                                           {"angleVariance", "60"},
                                           {"speed", "20"},
                                           {"speedVariance", "100"}}),
                                 60);
  ASSERT_TRUE(std::ranges::any_of(particles, [](const Particle& p) { return p.velocity.x < 0; }));
  for (const Particle& p : particles) {
    const double heading = std::atan2(p.velocity.y, p.velocity.x) * 45 / std::atan(1.0);
    EXPECT_NEAR(std::remainder(p.rotation - heading, 360), 0, 0.01);
  }
}

TEST(Motion, QuadsAreSquareWhateverTheTexture) {
  const Effect effect =
      imported({{"textureImageData", embedded(png(PngType::Grey, {{1}, {2}, {3}}))},
                {"startParticleSizeVariance", "5"},
                {"finishParticleSize", "-1"}});
  const auto particles = play_to(effect, 30);
  ASSERT_GT(particles.size(), 1u);
  EXPECT_NE(particles[0].size.x, particles[1].size.x);
  for (const Particle& p : particles) EXPECT_EQ(p.size.x, p.size.y);
}

TEST(Motion, OnlyForcesAboutTheEmitterNeedSteps) {
  const auto stepped = [](const Keys& keys) {
    World world;
    const Result<EffectId> id = world.load(imported(keys));
    EXPECT_TRUE(id) << id.error().text();
    return id && world.info(*id)->layers.at(0).stepped;
  };
  EXPECT_FALSE(stepped(facing()));
  EXPECT_FALSE(stepped(with(swirling(), orbiting())));
  EXPECT_TRUE(stepped(swirling()));
}

TEST(Motion, IsWrittenWithPlainKeysAndNoNoise) {
  const Effect effect = imported({{"angle", "180"},
                                  {"angleVariance", "12.300000190734863"},
                                  {"speed", "0.10000000149011612"},
                                  {"speedVariance", "0.1"},
                                  {"gravityy", "-9.8100004196166992"},
                                  {"finishParticleSize", "0"}});
  const Result<Effect> expected = parse_effect(R"(
    format = 1
    [[layer]]
    type = "particles"
    name = "test"
    dimensions = 2
    rate = 50
    start = 0.02
    life = 2
    direction = [-1, 0]
    spread = 12.3
    speed = { min = 0, max = 0.2 }
    size = 10
    texture = "soft"
    blend = "alpha"
    affector = [{ type = "force", acceleration = [0, -9.81] },
                { type = "size_over_life", stops = [[0, 1], [1, 0]] }]
  )");
  ASSERT_TRUE(expected) << expected.error().text();
  EXPECT_EQ(write_effect(effect), write_effect(*expected));
}

}  // namespace
}  // namespace virga::import_test
