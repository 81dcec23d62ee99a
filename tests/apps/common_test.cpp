// What the tools share, called directly.
#include <GLES3/gl3.h>

#include <cmath>
#include <filesystem>
#include <stdexcept>
#include <string>

#include "apps/workspace.hpp"
#include "bake/bake.hpp"
#include "common/canvas.hpp"
#include "common/crowd.hpp"
#include "common/framing.hpp"
#include "common/output.hpp"
#include "common/stage.hpp"

namespace virga::test {
namespace {

using apps::Canvas;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Canvas, ReadsStraightAlphaWithTheTopRowFirst) {
  for (const apps::Api api : {apps::Api::Es3, apps::Api::Gl33}) {
    auto canvas = Canvas::create(2, 3, api);
    ASSERT_TRUE(canvas) << canvas.error().text();
    const std::string version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
    EXPECT_EQ(version.starts_with("OpenGL ES"), api == apps::Api::Es3);

    canvas->clear({1, 0.2f, 0, 1 / 3.0f});
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 2, 1);
    const GLfloat pure_light[] = {0.4f, 0.2f, 0, 0};
    glClearBufferfv(GL_COLOR, 0, pure_light);

    const Image image = canvas->read();
    EXPECT_THAT(pixel(image, 1, 0), ElementsAre(255, 51, 0, 85));
    EXPECT_THAT(pixel(image, 1, 2), ElementsAre(255, 128, 0, 102));
  }
}

TEST(Canvas, SeveralLiveAtOnce) {
  auto red = Canvas::create(1, 1);
  ASSERT_TRUE(red);
  red->clear({1, 0, 0, 1});
  {
    auto green = Canvas::create(1, 1, apps::Api::Gl33);
    ASSERT_TRUE(green);
    green->clear({0, 1, 0, 1});
    EXPECT_THAT(pixel(red->read(), 0, 0), ElementsAre(255, 0, 0, 255));
    EXPECT_THAT(pixel(green->read(), 0, 0), ElementsAre(0, 255, 0, 255));
  }
  EXPECT_THAT(pixel(red->read(), 0, 0), ElementsAre(255, 0, 0, 255));
}

TEST(Canvas, RefusesSizesBeyondItsLimits) {
  EXPECT_THAT(Canvas::create(0, 1).error().message, HasSubstr("8192"));
  EXPECT_THAT(Canvas::create(1, 8193).error().message, HasSubstr("8192"));
}

using Output = Workspace;

TEST_F(Output, APngReadsBackExactly) {
  const Image image{1, 2, {1, 2, 3, 0, 250, 128, 7, 99}};
  ASSERT_TRUE(apps::write_png(path("a.png"), image));
  EXPECT_EQ(picture("a.png"), image);
}

TEST_F(Output, WritesThroughALink) {
  write("target", "old");
  std::filesystem::create_symlink("target", path("link"));
  ASSERT_TRUE(apps::write_file(path("link"), "new"));
  EXPECT_EQ(read("target"), "new");
}

TEST_F(Output, LeavesAReadOnlyFileAlone) {
  write("locked", "old");
  std::filesystem::permissions(path("locked"), std::filesystem::perms::owner_read);
  const Status status = apps::write_file(path("locked"), "new");
  ASSERT_FALSE(status);
  EXPECT_THAT(status.error().message, HasSubstr("read-only"));
  EXPECT_EQ(read("locked"), "old");
}

TEST_F(Output, ABakeKnowsEveryFileThatItWouldReplace) {
  for (const char* name : {"a.json", "f2.png", "f3.png", "f4.png"}) write(name, "");
  const auto replaced = [](const bake::Job& job) { return *bake::files_replaced_by(job); };
  using Paths = std::vector<std::string>;
  EXPECT_EQ(replaced({.output = path("a.png")}), Paths());
  EXPECT_EQ(replaced({.output = path("a.png"), .sheet = bake::SheetDef()}), Paths{path("a.json")});
  EXPECT_EQ(replaced({.output = path("f%d.png"), .to = 1, .fps = 4}),
            (Paths{path("f2.png"), path("f3.png")}));
  EXPECT_EQ(replaced({.output = path("f%d.png"), .fps = 4, .loop = 0.8}), Paths{path("f2.png")});
}

struct Loaded {
  Effect effect;
  apps::Stage stage;

  [[nodiscard]] apps::Framing framing(float aspect = 1) const {
    return *apps::frame_effect(effect, stage.info(), aspect);
  }
};

/// `keys` go into the first layer, and may open more tables.
Loaded load(const std::string& keys) {
  auto effect = parse_effect("[[layer]]\ntype = 'particles'\n" + keys);
  if (!effect) throw std::runtime_error(effect.error().text());
  auto stage = apps::Stage::create(*effect);
  if (!stage) throw std::runtime_error(stage.error().text());
  return {std::move(*effect), std::move(*stage)};
}

/// With its quads, it fills 21 by 5 units around (100, -50).
const std::string kSlab = R"(
size = 1
position = [100, -50]
shape = { type = "box", size = [20, 4, 0] }
)";

TEST(Framing, HoldsTheParticlesTightlyAtAnyCountAndHoweverLateTheyCome) {
  for (const char* births : {"rate = 500", "rate = 8e6", "bursts = [{ time = 900, count = 500 }]",
                             "rate = 500\nstart = 5000\nstop = 5001"}) {
    SCOPED_TRACE(births);
    const Loaded slab = load(kSlab + births);
    const apps::Framing square = slab.framing();
    EXPECT_NEAR(square.center.x, 100, 0.3);
    EXPECT_NEAR(square.center.y, -50, 0.3);
    EXPECT_NEAR(square.height, 23, 1);
    EXPECT_NEAR(slab.framing(10).height, 5.5, 0.3);
  }
}

TEST(Framing, LeavesOutStraysButNotASmallLayer) {
  const std::string strays = "rate = 2000\nsize = 1\nposition = ['random() < 0.001 ? 500 : 0', 0]";
  EXPECT_NEAR(load(strays).framing().height, 1.1, 1e-3);
  const std::string lone = "\n[[layer]]\ntype = 'particles'\nrate = 1\nsize = 1\nposition = [9, 0]";
  EXPECT_NEAR(load(strays + lone).framing().height, 11, 1e-3);
}

TEST(Framing, KeepsWhatThePreviewGives) {
  const auto centred = load(kSlab + "rate = 500\n[preview]\ncenter = [90, -50]").framing();
  EXPECT_EQ(centred.center, (Vec3{90, -50, 0}));
  EXPECT_NEAR(centred.height, 45, 1);

  const auto sized = load(kSlab + "rate = 500\n[preview]\nheight = 3").framing();
  EXPECT_NEAR(sized.center.x, 100, 0.3);
  EXPECT_EQ(sized.height, 3);

  const auto end_on = load(kSlab + "rate = 500\n[preview]\neye = [900, -50, 0]").framing();
  EXPECT_NEAR(end_on.height, 5.5, 0.3);
}

TEST(Framing, DoesNotFollowAFewParticlesUntilTheyAreSpecks) {
  const std::string flight = "size = 1\nlife = 10\nspeed = 100\n";
  const auto few = load(flight + "rate = 5").framing();
  EXPECT_THAT(few.height, testing::AllOf(testing::Gt(27), testing::Lt(45)));
  EXPECT_NEAR(few.center.y, few.height / 2.2, 3);

  const auto lone = load(flight + "bursts = [{ count = 1 }]").framing();
  EXPECT_NEAR(100 * lone.time, lone.center.y, lone.height / 2);

  EXPECT_NEAR(load(flight + "rate = 5000").framing().height, 1100, 50);
}

TEST(Framing, AnEmptyEffectStillHasAView) { EXPECT_EQ(load("rate = 0").framing().height, 1); }

TEST(Framing, TheMomentIsThePreviewsOrWhenTheEffectHasUnfolded) {
  EXPECT_EQ(load("rate = 9\n[preview]\ntime = 7").framing().time, 7);
  EXPECT_NEAR(load("rate = 9\nlife = 3\nstart = 20").framing().time, 23, 1e-3);
  EXPECT_NEAR(load("bursts = [{ time = 20, count = 9 }]\nlife = 3").framing().time, 21, 1e-3);
}

TEST(Crowd, MovesEveryCopyRoundTheOrigin) {
  Loaded still = load("rate = 60\nlife = 1");
  auto crowd = apps::Crowd::create(still.stage, 2, 8);
  ASSERT_TRUE(crowd);
  ASSERT_TRUE(crowd->warm_up(1000));
  World& world = still.stage.world;
  EXPECT_NEAR(*world.time(still.stage.instance), 1000, 1e-6);
  EXPECT_NEAR(apps::evaluate_all(world, world.draw_list(apps::all_seeing_camera())), 120, 2);

  // The first copy circles at half the radius, a radian a second, from the x axis.
  const auto trail = *world.read(still.stage.instance);
  for (const Particle& particle : trail) {
    EXPECT_NEAR(particle.position.x, 4 * std::cos(1 - particle.age), 1e-2);
    EXPECT_NEAR(particle.position.y, 4 * std::sin(1 - particle.age), 1e-2);
  }
}

}  // namespace
}  // namespace virga::test
