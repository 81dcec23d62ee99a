#include <string>

#include "apps/workspace.hpp"
#include "common/output.hpp"

namespace virga::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Image kRed{1, 1, {255, 0, 0, 255}};

class Import : public Workspace {
 protected:
  Import() { write("out/notes", ""); }

  /// Writes `folder`/a.plist, which names dot.png.
  void write_plist(const std::string& folder) const {
    std::string text = "<plist><dict><key>textureFileName</key><string>dot.png</string>";
    const std::pair<std::string, int> keys[] = {
        {"maxParticles", 40},      {"particleLifespan", 1},
        {"duration", -1},          {"angle", 90},
        {"angleVariance", 30},     {"speed", 100},
        {"startParticleSize", 20}, {"finishParticleSize", 10},
        {"startColorRed", 1},      {"startColorGreen", 1},
        {"startColorAlpha", 1},    {"emitterType", 0},
        {"blendFuncSource", 770},  {"blendFuncDestination", 771},
    };
    for (const auto& [key, value] : keys) {
      text += "<key>" + key + "</key><real>" + std::to_string(value) + "</real>";
    }
    write(folder + "/a.plist", text + "</dict></plist>");
  }

  [[nodiscard]] Image render(const std::string& file) const {
    run("render " + file + " -o shown.png --size 32x32");
    return picture("shown.png");
  }
};

TEST_F(Import, TheEffectFilePlaysAsTheOriginalDoes) {
  write_plist("red");
  ASSERT_TRUE(apps::write_png(path("red/dot.png"), kRed));
  const auto written = split(run("import red/a.plist -o out/a.toml").out, '\n');
  ASSERT_THAT(written, ElementsAre(testing::MatchesRegex("out/[^/]+[.]png"), "out/a.toml"));
  EXPECT_EQ(picture(written[0]), kRed);
  const std::string particles = run("dump red/a.plist --time 3").out;
  EXPECT_NEAR(split(particles, '\n').size(), 41, 2);
  EXPECT_EQ(run("dump out/a.toml --time 3").out, particles);
  EXPECT_EQ(render("out/a.toml"), render("red/a.plist"));
}

TEST_F(Import, AnotherImageOfTheSameNameIsKept) {
  ASSERT_TRUE(apps::write_png(path("out/white.png"), kRed));
  EXPECT_THAT(run("import ball.toml -o out/a.toml").err, HasSubstr("white-2.png"));
  EXPECT_EQ(run("import ball.toml -o out/b.toml").out, "out/b.toml\n");
  EXPECT_THAT(list("out"), ElementsAre("a.toml", "b.toml", "notes", "white-2.png", "white.png"));
  EXPECT_EQ(picture("out/white.png"), kRed);
  EXPECT_EQ(picture("out/white-2.png"), picture("white.png"));
  EXPECT_THAT(read("out/b.toml"), HasSubstr("white-2.png"));
}

TEST_F(Import, WarnsOfAMissingTextureAsCheckDoes) {
  write_plist("bare");
  for (const char* command : {"import bare/a.plist -o out/a.toml", "check bare/a.plist"}) {
    EXPECT_THAT(run(command).err, testing::ContainsRegex("bare/a.plist.*warning: .*dot.png"));
  }
  run("check out/a.toml");
}

TEST_F(Import, CopiesAnEffectFileWithItsImagesAndNewDefaults) {
  write("art/notes", "");
  ASSERT_TRUE(apps::write_png(path("art/ramp.png"), kRed));
  write("ramp.toml", read("mixed.toml") +
                         "texture = { image = 'white.png', filter = 'nearest' }\n"
                         "[[layer.affector]]\ntype = 'color_over_life'\n"
                         "image = 'art/ramp.png'\n");
  run("import ramp.toml -o out/a.toml --set speed=-1 --seed 4");
  EXPECT_THAT(list("out"), ElementsAre("a.toml", "notes", "ramp.png", "white.png"));
  EXPECT_EQ(run("dump out/a.toml").out, run("dump ramp.toml --set speed=-1 --seed 4").out);
}

TEST_F(Import, FindsTexturesAsLoadingDoes) {
  write("art/notes", "");
  ASSERT_TRUE(apps::write_png(path("art/dot.png"), kRed));
  const std::string layer = "[[layer]]\ntype = 'particles'\nrate = 9\ntexture = ";
  write("typed.toml", layer + "'Disc'\n" + layer + "'art\\dot.png'\n");
  EXPECT_EQ(run("import typed.toml -o out/a.toml").out, "out/dot.png\nout/a.toml\n");
  EXPECT_EQ(render("out/a.toml"), render("typed.toml"));
}

TEST_F(Import, ABadFileWritesNothing) {
  write("bad.plist", "<plist><dict><key>");
  EXPECT_THAT(run("import bad.plist -o out/a.toml", 1).err, HasSubstr("bad.plist"));
  EXPECT_THAT(list("out"), ElementsAre("notes"));
}

}  // namespace
}  // namespace virga::test
