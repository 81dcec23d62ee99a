#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "import/agreement.hpp"
#include "import/runtime_model.hpp"

namespace virga::import_test {
namespace {

using testing::HasSubstr;

Keys pool(const char* capacity, const char* life, const char* variance, const char* duration) {
  return {{"maxParticles", capacity},
          {"particleLifespan", life},
          {"particleLifespanVariance", variance},
          {"duration", duration}};
}

struct Case {
  const char* name;
  Keys keys;
};

class Births : public testing::TestWithParam<Case> {};

TEST_P(Births, MatchTheRuntime) {
  expect_agreement(imported(GetParam().keys), emitter(GetParam().keys));
}

INSTANTIATE_TEST_SUITE_P(
    , Births,
    testing::Values(Case{"Steady", pool("200", "1", "0", "-1")},
                    Case{"VariedLives", pool("200", "1", "0.8", "-1")},
                    Case{"LivesOfAFewFrames", pool("300", "0.06", "0.03", "-1")},
                    Case{"Trickle", pool("4", "3", "0", "-1")},
                    Case{"OneAtATime", pool("1", "0.5", "0.4", "-1")},
                    Case{"TinyPool", pool("3", "1", "1", "-1")},
                    Case{"VarianceAboveTheLifespan", pool("300", "0.5", "1.5", "-1")},
                    Case{"VarianceFarAboveTheLifespan", pool("300", "0.05", "1", "-1")},
                    Case{"NegativeVariance", pool("300", "0.5", "-1.5", "-1")},
                    Case{"NoLifespanForever", pool("300", "0", "1", "-1")},
                    Case{"NoLifespanForOneFrame", pool("300", "0", "1", "0.01")},
                    Case{"NoLifespanForAFewFrames", pool("300", "0", "1", "0.09")},
                    Case{"NoLifespanForASecond", pool("300", "0", "0.5", "1")},
                    Case{"ShortPuff", pool("600", "1", "0.5", "0.04")},
                    Case{"PuffThatFillsThePool", pool("200", "0.1", "0.6", "0.2")},
                    Case{"LongDuration", pool("200", "0.5", "0.2", "2")}),
    [](const auto& test) { return test.param.name; });

TEST(BirthCount, TheFrameThatPassesTheDurationStillEmits) {
  EXPECT_EQ(play_to(imported(pool("600", "1", "0", "0.04")), 30).size(), 30u);
}

TEST(BirthCount, OnlyMinusOneIsForever) {
  for (const char* duration : {"0", "-0.5", "-2"}) {
    EXPECT_EQ(play_to(imported(pool("600", "1", "0", duration)), 30).size(), 10u) << duration;
  }
  EXPECT_NEAR(play_to(imported(pool("600", "1", "0", "-1")), 600).size(), 600, 1);
}

TEST(BirthCount, HalfOfABurstWithNoLifespanSurvives) {
  EXPECT_NEAR(play_to(imported(pool("1000", "0", "100", "0.01")), 1).size(), 500, 2);
}

TEST(BirthCount, TheFirstParticleWaitsForItsCredit) {
  const auto seen = play(imported(pool("5", "10", "0", "-1")), {119, 121});
  EXPECT_EQ(seen[0].size(), 0u);
  EXPECT_EQ(seen[1].size(), 1u);
}

TEST(BirthCount, NeverPassesMaxParticles) {
  std::vector<int> frames;
  for (int frame = 3; frame < 600; frame += 3) frames.push_back(frame);
  for (const char* variance : {"0", "0.7", "4"}) {
    for (const auto& particles : play(imported(pool("21", "1.1", variance, "-1")), frames)) {
      ASSERT_LE(particles.size(), 21u) << variance;
    }
  }
}

TEST(BirthCount, AFractionOfAParticleIsDropped) {
  EXPECT_EQ(imported({{"maxParticles", "7.9"}}).root, imported({{"maxParticles", "7"}}).root);
}

TEST(BirthCount, AnEmptyEffectLoadsAndSaysWhy) {
  for (const auto& [keys, why] : {std::pair{pool("0", "1", "0", "-1"), "`maxParticles` is 0"},
                                  {pool("9", "-1", "3", "-1"), "`particleLifespan` is negative"},
                                  {pool("9", "0", "0", "-1"), "no longer than a frame"},
                                  {pool("9", "1", "0", "0"), "`duration` ends before"},
                                  {pool("2", "10", "0", "1"), "`duration` ends before"}}) {
    const Effect effect = imported(keys);
    EXPECT_THAT(warnings_of(effect), HasSubstr(why));
    for (const auto& particles : play(effect, {1, 30, 400})) EXPECT_EQ(particles.size(), 0u) << why;
  }
}

TEST(BirthCount, EmissionRateIsIgnoredWithAWarningIfItDiffers) {
  const Effect effect = imported({{"emissionRate", "5"}});
  EXPECT_EQ(effect.root, imported({}).root);
  EXPECT_THAT(warnings_of(effect), HasSubstr("`emissionRate` is ignored"));
  EXPECT_THAT(warnings_of(imported({{"emissionRate", "50"}})), Not(HasSubstr("emissionRate")));
}

TEST(BirthCount, AHugeDurationIsEndless) {
  const Effect effect = imported({{"duration", "99999999"}});
  EXPECT_EQ(effect.root, imported({}).root);
  EXPECT_THAT(warnings_of(effect), HasSubstr("endless"));
}

}  // namespace
}  // namespace virga::import_test
