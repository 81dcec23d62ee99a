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

TEST_F(Import, ReplacesHandEditsOnlyByForce) {
  run("import ball.toml -o out/a.toml");
  const std::string imported = read("out/a.toml");
  run("import ball.toml -o out/a.toml");
  write("out/a.toml", imported + "# Mine.\n");
  write("out/white.png", "painted");
  EXPECT_THAT(run("import ball.toml -o out/a.toml", 1).err, HasSubstr("--force"));
  EXPECT_EQ(read("out/a.toml"), imported + "# Mine.\n");
  EXPECT_THAT(list("out"), ElementsAre("a.toml", "notes", "white.png"));
  run("import ball.toml -o out/a.toml --force");
  EXPECT_THAT(read("out/a.toml"), HasSubstr("white-2.png"));
  EXPECT_EQ(read("out/white.png"), "painted");
}

TEST_F(Import, RenderingSparesTheFilesThatTheEffectReads) {
  write_plist("red");
  ASSERT_TRUE(apps::write_png(path("red/dot.png"), kRed));
  std::filesystem::create_symlink("white.png", path("f1.png"));
  const std::string white = read("white.png");
  for (const char* job : {"red/a.plist -o red/dot.png", "ball.toml -o out/../white.png",
                          "ball.toml -o white.png --sheet", "ball.toml -o f%d.png --to 1"}) {
    EXPECT_THAT(run(std::string("render ") + job, 1).err, HasSubstr("reads this file"));
  }
  EXPECT_EQ(picture("red/dot.png"), kRed);
  EXPECT_EQ(read("white.png"), white);
  EXPECT_FALSE(std::filesystem::exists(path("f0.png")));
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

TEST_F(Import, TakesShadersMeshesAndInnerEffectsAlong) {
  write("art/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  write("art/a.glsl", "void main() {}");
  write("all.toml",
        "material.m.fragment = 'art/a.glsl'\nlayer = [{ type = 'effect', path = 'ball.toml' }, "
        "{ type = 'particles', rate = 9, mesh.model = 'art/a.obj', material = 'm' }]");
  run("import all.toml -o out/a.toml");
  EXPECT_THAT(list("out"), ElementsAre("a.toml", "art", "ball.toml", "notes", "white.png"));
  EXPECT_EQ(run("dump out/a.toml").out, run("dump all.toml").out);

  write("art/up.toml", "layer = [{ type = 'effect', path = '../ball.toml' }]");
  EXPECT_THAT(run("import art/up.toml --resources . -o out/art/b.toml", 1).err,
              HasSubstr("cannot go with it"));
}

TEST_F(Import, ReusesNoImageThroughALink) {
  std::filesystem::create_symlink("../white.png", path("out/white.png"));
  run("import ball.toml -o out/a.toml");
  EXPECT_EQ(run("dump out/a.toml").out, run("dump ball.toml").out);
}

TEST_F(Import, FindsTexturesAsLoadingDoes) {
  write("art/notes", "");
  ASSERT_TRUE(apps::write_png(path("art/dot.png"), kRed));
  const std::string layer = "[[layer]]\ntype = 'particles'\nrate = 9\ntexture = ";
  write("typed.toml", layer + "'Disc'\n" + layer + "'art\\dot.png'\n");
  EXPECT_EQ(run("import typed.toml -o out/a.toml").out, "out/dot.png\nout/a.toml\n");
  EXPECT_EQ(render("out/a.toml"), render("typed.toml"));
}

TEST_F(Import, PicksAnOgreSystemAndSearchesTheResources) {
  write("media/particle/a.particle",
        "particle_system One {\n}\nparticle_system Two {\nmaterial Glow\nquota 99\n"
        "emitter Point {\nangle 90\n}\n}");
  // Neither of the names that a script chooses can lead out of the output folder.
  write("media/scripts/all.material",
        "material Glow { technique { pass { lighting off\n texture_unit { texture ../../dot.png "
        "}}}}");
  write("art/deep/notes", "");
  ASSERT_TRUE(apps::write_png(path("art/deep/dot.png"), kRed));
  const std::string two = " media/particle/a.particle --system Two";
  const std::string found = two + " --resources media --resources art";
  EXPECT_THAT(run("check" + two).err, HasSubstr("a.particle:4: warning: the material 'Glow'"));
  EXPECT_EQ(run("import" + found + " -o out/a.toml").err, "");
  ASSERT_THAT(list("out"), ElementsAre("a.toml", testing::StartsWith("dot-"), "notes"));
  EXPECT_EQ(render("out/a.toml"), render(found));
  EXPECT_EQ(run("dump out/a.toml").out, run("dump" + found).out);
  EXPECT_NE(run("dump out/a.toml").out, run("dump" + found + " --ogre-version 1.9").out);

  EXPECT_THAT(run("check" + two + " --resources nowhere", 1).err, HasSubstr("nowhere: error"));
  EXPECT_THAT(run("check" + two + " --ogre-version old", 2).err, HasSubstr("--ogre-version"));
  EXPECT_THAT(run("check ball.toml --system Two", 1).err, HasSubstr("only an Ogre"));
}

TEST_F(Import, TurnsAnOgreTextureInsideItsQuad) {
  ASSERT_TRUE(apps::write_png(path("halves.png"), {2, 1, {255, 0, 0, 255, 0, 0, 255, 255}}));
  write("a.particle",
        "material M { technique { pass { lighting off\n texture_unit { texture halves.png\n"
        "filtering none }}}}\n particle_system A { material M\n particle_height 25\n"
        "emitter Point { velocity 0\n duration -1\n emission_rate 1 }\n"
        "affector Rotator { rotation_range_start 90\n rotation_range_end 90 }}");
  // The quad stays wide and low, and the texture's right half has turned to the top.
  const Image image = render("a.particle");
  const auto at = [&](std::ptrdiff_t x, std::ptrdiff_t y) {
    return std::vector<int>(&image.rgba[4 * (32 * y + x)], &image.rgba[4 * (32 * y + x + 1)]);
  };
  EXPECT_THAT(at(4, 14), ElementsAre(0, 0, 255, 255));
  EXPECT_THAT(at(27, 17), ElementsAre(255, 0, 0, 255));
  EXPECT_THAT(at(16, 8), ElementsAre(0, 0, 0, 0));
}

TEST_F(Import, ABadFileWritesNothing) {
  write("bad.plist", "<plist><dict><key>");
  EXPECT_THAT(run("import bad.plist -o out/a.toml", 1).err, HasSubstr("bad.plist"));
  EXPECT_THAT(list("out"), ElementsAre("notes"));
}

}  // namespace
}  // namespace virga::test
