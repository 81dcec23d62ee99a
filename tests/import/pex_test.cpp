#include <gmock/gmock.h>

#include "import/agreement.hpp"
#include "import/runtime_model.hpp"

namespace virga::import_test {
namespace {

using testing::HasSubstr;

// Later elements win. `more` starts on line 3.
std::string pex(const std::string& more) {
  return R"(<particleEmitterConfig>
<maxParticles value="200"/><particleLifeSpan value="1"/><duration value="-1"/><startParticleSize value="10"/><finishParticleSize value="10"/><blendFuncSource value="1"/><blendFuncDestination value="771"/>
)" + more +
         "</particleEmitterConfig>";
}

Result<Effect> open_pex(const std::string& text, Files files = {}) {
  files["fx/a.pex"] = text;
  return open_in(files, "fx/a.pex");
}

TEST(Pex, PlaysLikeSparrow) {
  for (
      const char* more : {
          R"(<angle value="300"/><angleVariance value="-20"/><speed value="90"/><gravity x="10" y="200"/>
              <tangentialAcceleration value="80"/><rotationEnd value="90"/>)",
          R"(<emitterType value="1"/><angle value="40"/><maxRadius value="90"/><minRadius value="20"/>
              <rotatePerSecond value="70"/>)",
          R"(<yCoordFlipped value="1"/><angle value="90"/><speed value="90"/><gravity x="0" y="50"/>)",
          R"(<startColor red="3" green="0.5" blue="0" alpha="1"/><startColorVariance green="2"/>
              <finishColor red="0" green="0" blue="-1" alpha="1"/><FinishParticleSizeVariance value="8"/>)",
          R"(<maxParticles value="12"/><particleLifespanVariance value="3"/>)",
          R"(<duration value="0.25"/><particleLifespanVariance value="0.5"/>)",
      }) {
    SCOPED_TRACE(more);
    const Result<Effect> effect = open_pex(pex(more));
    ASSERT_TRUE(effect) << effect.error().text();
    expect_agreement(*effect, scan_pex(pex(more)));
  }
}

TEST(Pex, EmbeddedDataWinsAndAQuadHasItsShape) {
  const Files beside{{"fx/dot.png", png(PngType::Grey, {{9}})}};
  const auto with_data = [&](const std::string& data) {
    return *open_pex(pex("<texture name='dot.png' data='" + data + "'/>"), beside);
  };
  const Effect tall = with_data(embedded(png(PngType::Grey, {{1}, {2}, {3}})));
  EXPECT_EQ(play_to(tall, 9).at(0).size, (Vec2{10, 30}));
  EXPECT_EQ(warnings_of(tall), "");
  EXPECT_EQ(with_data("").images.begin()->second.rgba[0], 9);
  const Effect damaged = with_data(base64("\x1f\x8b???"));
  EXPECT_EQ(damaged.images.begin()->second.rgba[0], 9);
  EXPECT_THAT(warnings_of(damaged),
              testing::ContainsRegex(":3: `texture data` .* the named file takes its place"));
}

TEST(Pex, ReadsTheDialectOfFfParticleSystem) {
  const Effect effect =
      *open_pex(pex("<BLENDFUNCSOURCE value='SOURCE_ALPHA'/><blendFuncDestination "
                    "value='ONE'/>\n<fadeInTime value='0.2'/>"));
  EXPECT_EQ(*layer_of(effect).find("blend"), Value("add"));
  EXPECT_THAT(warnings_of(effect), HasSubstr("fx/a.pex:4: `fadeInTime` is FFParticleSystem's own"));
}

TEST(Pex, ErrorsNameTheLineAndTheCause) {
  const auto error_of = [](const std::string& text) { return open_pex(text).error().text(); };
  EXPECT_THAT(error_of(pex("\n<gravity x='0' y='9,8'/>")),
              HasSubstr("a.pex:4: `gravity y` must be a finite number"));
  EXPECT_THAT(error_of(pex("<maxParticles value='1e9'/>")),
              HasSubstr("a.pex:3: `maxParticles` must be from 0"));
  EXPECT_THAT(error_of(pex("<speed value=1/>")), HasSubstr("a.pex:3: broken XML"));
  EXPECT_THAT(error_of("\n<plist/>"), HasSubstr("a.pex:2: not a particle file"));
  EXPECT_THAT(error_of("<particleEmitterConfig/>"), HasSubstr("no `maxParticles`"));
}

}  // namespace
}  // namespace virga::import_test
