// The tools, on liquid and preview bodies.
#include <map>
#include <string>

#include "apps/workspace.hpp"

namespace virga::test {
namespace {

using testing::HasSubstr;

/// 800 particles, 0.5 deep.
const std::string kPond = R"(
[[collider]]
shape = { type = "chain", points = [[0, 2], [0, 0], [4, 0], [4, 2]] }

[[layer]]
type = "liquid"
name = "water"
spacing = 0.05

[[layer.fill]]
shape = { type = "box", center = [2, 0.25], size = [4, 0.5] }
color = "#0000ff"
)";

const std::string kBodies = R"(
[[preview.body]]
name = "raft"
shape = { type = "box", center = [2, 0.6], size = [1, 0.3] }
density = 0.5
color = "#ff0000"

[[preview.body]]
name = "anchor"
shape = { type = "box", center = [3.5, 0.8], size = [0.3, 0.3] }
density = 3

[[preview.body]]
name = "paddle"
shape = { type = "box", center = [0.6, 1.2], size = [0.8, 0.1], angle = 10 }
spin = 90
)";

class LiquidTools : public Workspace {
 protected:
  using Row = std::map<std::string, double>;

  LiquidTools() {
    write("pond.toml", kPond);
    write("harbour.toml", kBodies + kPond);
  }

  /// The last row of each layer or body.
  std::map<std::string, Row> dump(const std::string& arguments) {
    const std::vector<std::string> lines = split(run("dump " + arguments).out, '\n');
    const std::vector<std::string> names = split(lines[0], ',');
    std::map<std::string, Row> rows;
    for (std::size_t line = 1; line < lines.size(); ++line) {
      const std::vector<std::string> cells = split(lines[line], ',');
      if (cells.size() != names.size()) continue;
      Row& row = rows[cells[1]];
      for (std::size_t i = 2; i < cells.size(); ++i) row[names[i]] = std::stod(cells[i]);
      ++row["rows"];
    }
    return rows;
  }
};

TEST_F(LiquidTools, BodiesFloatSinkAndSpin) {
  auto rows = dump("harbour.toml --time 3.005");
  EXPECT_EQ(rows["water"]["rows"], 800);
  EXPECT_EQ(rows["water"]["width"], 0.05);
  // The water rises by what the bodies displace, and the raft's middle is level with it.
  EXPECT_NEAR(rows["raft"]["y"], 0.5 + (0.15 + 0.09) / 4, 0.05);
  EXPECT_EQ(rows["raft"]["height"], 0.3);
  EXPECT_NEAR(rows["anchor"]["y"], 0.15, 0.03);
  EXPECT_NEAR(rows["paddle"]["rotation"], 10 + 90 * 3.005, 1e-3);
  EXPECT_NEAR(rows["paddle"]["x"], 0.6, 1e-6);
  EXPECT_EQ(rows["paddle"]["width"], 0.8);
}

TEST_F(LiquidTools, BodiesOfAnyShapeRestOnCollidersMasksAndEachOther) {
  write("dry.toml", R"(
    collider = [{ shape = { type = "plane" } },
                { shape = { type = "box", size = [1, 0.2] }, position = [10, "0.1 + time / 4"] }]
    layer = [{ type = "liquid", mask = [{ center = [12, 0.25], size = [1, 0.5] }] }]
    [preview]
    body = [
      { name = "cup", shape = { type = "polygon", points = [[0, 1], [0, 2], [0.2, 2], [0.2, 1.2], [0.8, 1.2], [0.8, 2], [1, 2], [1, 1]] } },
      { name = "ball", shape = { type = "circle", center = [0.5, 2.2], radius = 0.2 } },
      { name = "hoop", shape = { type = "ring", center = [3, 1], radius = 0.4, inner_radius = 0.3 } },
      { name = "pill", shape = { type = "capsule", from = [5, 1], to = [6, 1], radius = 0.1 } },
      { name = "chip", shape = { type = "box", center = [8, 3], size = [0.1, 0.02] } },
      { name = "lifted", shape = { type = "box", center = [10, 0.5], size = 0.2 } },
      { name = "perched", shape = { type = "box", center = [12, 1], size = 0.2 } }])");
  auto rows = dump("dry.toml --time 2");
  EXPECT_NEAR(rows["ball"]["y"], 0.4, 0.006);
  EXPECT_NEAR(rows["hoop"]["y"], 0.4, 0.006);
  EXPECT_NEAR(rows["pill"]["y"], 0.1, 0.006);
  EXPECT_NEAR(rows["chip"]["y"], 0.01, 0.006);
  EXPECT_NEAR(rows["lifted"]["y"], 0.8, 0.008);
  EXPECT_NEAR(rows["perched"]["y"], 0.6, 0.008);
  EXPECT_NEAR(rows["pill"]["width"], 1.2, 0.002);
}

TEST_F(LiquidTools, SeveralTimesGiveTheBitsOfEachAlone) {
  std::string each = run("dump harbour.toml --time 0.31").out;
  for (const std::string time : {"0.5", "0.2", "0.195"}) {
    const std::string out = run("dump harbour.toml --time " + time).out;
    each += out.substr(out.find('\n') + 1);
  }
  EXPECT_TRUE(run("dump harbour.toml --time 0.31,0.5,0.2,0.195 --threads 2").out == each);

  run("render harbour.toml -o f%d.png --to 0.3 --fps 11 --size 64x32");
  run("render harbour.toml -o one.png --time 0.2727272727272727 --size 64x32 --backend gpu");
  EXPECT_EQ(picture("f3.png"), picture("one.png"));
  EXPECT_NE(picture("f2.png"), picture("one.png"));
}

TEST_F(LiquidTools, DrawBodiesAlwaysAndCollidersIfAsked) {
  const std::string view = "[preview]\ncenter = [2, 1]\nheight = 2.5\n";
  write("plain.toml", view + kBodies + kPond);
  write("outlined.toml", view + "outlines = true\n" + kBodies + kPond);
  run("render plain.toml -o plain.png --time 0 --size 200x100");
  run("render outlined.toml -o outlined.png --time 0 --size 200x100");
  // 40 pixels a metre, with the origin at 20, 90.
  for (const char* name : {"plain.png", "outlined.png"}) {
    EXPECT_EQ(pixel(picture(name), 100, 66), (Pixel{255, 0, 0, 255}));
    EXPECT_THAT(pixel(picture(name), 60, 80),
                testing::ElementsAre(testing::Lt(80), testing::Lt(120), testing::Gt(150),
                                     testing::Gt(128)));
  }
  EXPECT_EQ(pixel(picture("plain.png"), 20, 30)[3], 0);
  EXPECT_EQ(pixel(picture("outlined.png"), 20, 30)[3], 255);
}

TEST_F(LiquidTools, DrawCollidersAndMasksInTheirColours) {
  write("painted.toml", R"(preview = { center = [0, 0], height = 2, outlines = true }
collider = [{ color = "#ff8000", shape = { type = "box", center = [-1, 0] } }]
layer = [{ type = "liquid", mask = [{ color = "#008040", center = [1, 0], size = 1 }] }])");
  run("render painted.toml -o a.png --time 0 --size 80x40");
  EXPECT_EQ(pixel(picture("a.png"), 20, 20), (Pixel{255, 128, 0, 255}));
  EXPECT_EQ(pixel(picture("a.png"), 60, 20), (Pixel{0, 128, 64, 255}));
}

TEST_F(LiquidTools, FrameTheTank) {
  run("render pond.toml -o a.png --size 110x110");
  // The tank is 4 wide, with a tenth to spare: 25 pixels a metre, and the floor at row 80.
  const Image image = picture("a.png");
  for (const int x : {7, 102}) EXPECT_GT(pixel(image, x, 75)[3], 128);
  for (const int x : {2, 107}) EXPECT_EQ(pixel(image, x, 75)[3], 0);
  EXPECT_EQ(pixel(image, 55, 83)[3], 0);
}

TEST_F(LiquidTools, CheckBenchAndShaderTakeLiquidOnAnyBackend) {
  for (const std::string backend : {" --backend cpu", " --backend gpu"}) {
    EXPECT_THAT(run("check pond.toml" + backend).out, HasSubstr("water: cpu (liquid), peak 800"));
    EXPECT_THAT(run("bench pond.toml --warmup 0.1 --frames 2" + backend).out,
                HasSubstr("particles 800"));
    EXPECT_EQ(dump("pond.toml --time 0.1" + backend)["water"]["rows"], 800);
  }
  EXPECT_THAT(run("bench harbour.toml --warmup 0 --frames 2 --instances 2").out,
              testing::ContainsRegex("particles 1[56][0-9][0-9]"));
  run("shader pond.toml --stage vertex >a.vert");
  run("shader pond.toml --stage fragment >a.frag");
  EXPECT_EQ(shell("glslangValidator -l a.vert a.frag").status, 0);
  EXPECT_THAT(run("dump pond.toml --time 1e6", 1).err, HasSubstr("limit of 3600"));
}

TEST_F(LiquidTools, SetChangesTheDamBreaksSpacing) {
  const std::string file = "'" VIRGA_SOURCE_DIR "/effects/dam-break.toml'";
  EXPECT_EQ(dump(file + " --set spacing=0.08 --time 0.5")["water"]["rows"], 3.2 / (0.08 * 0.08));
}

}  // namespace
}  // namespace virga::test
