#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "apps/workspace.hpp"

namespace virga::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

using Render = Workspace;

/// The ball at 4 pixels a unit in a picture of 48x32, with its top left pixel at `left`, `top`.
Image ball_at(int left, int top) {
  Image image{48, 32};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const bool inside = x >= left && x < left + 4 && y >= top && y < top + 4;
      const std::uint8_t red = inside ? 255 : 0, blue = 255 - red;
      image.rgba.insert(image.rgba.end(), {red, 0, blue, 255});
    }
  }
  return image;
}

TEST_F(Render, DrawsTheBallWhereItsFormulaPutsIt) {
  for (const std::string backend : {"cpu", "gpu", "auto"}) {
    const Outcome outcome =
        run("render ball.toml -o a.png --size 48x32 --time 1 --backend " + backend);
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(picture("a.png"), ball_at(30, 22)) << backend;  // At (2, -2).
  }
}

TEST_F(Render, TakesThePreviewsTimeAndTheGivenParams) {
  run("render --set speed=-2 ball.toml -o a.png --size 48x32");
  EXPECT_EQ(picture("a.png"), ball_at(18, 16));  // At (-1, -0.5).
}

TEST_F(Render, AddedLightOnNothingGetsItsOwnAlpha) {
  write("glow.toml", R"([[layer]]
type = "particles"
bursts = [{ count = 1 }]
color = [0.4, 0.2, 0]
texture = "white.png"
blend = "add")");
  run("render glow.toml -o a.png --size 64x64");
  EXPECT_THAT(pixel(picture("a.png"), 32, 32), ElementsAre(255, 128, 0, 102));
  EXPECT_THAT(pixel(picture("a.png"), 4, 4), ElementsAre(255, 128, 0, 102));
  EXPECT_THAT(pixel(picture("a.png"), 1, 1), ElementsAre(0, 0, 0, 0));
}

TEST_F(Render, NumbersFramesFromZeroAndEndsBeforeTo) {
  std::filesystem::create_directory(path("out"));
  const Outcome outcome =
      run("render ball.toml -o out/%%f%03d.png --size 48x32 --from 0.5 --to 1.5 --fps 2");
  EXPECT_THAT(list("out"), ElementsAre("%f000.png", "%f001.png"));
  EXPECT_EQ(picture("out/%f000.png"), ball_at(26, 16));
  EXPECT_EQ(picture("out/%f001.png"), ball_at(30, 22));
  EXPECT_EQ(outcome.err, "frame 1/2\nframe 2/2\n");
}

TEST_F(Render, RoundingAddsNoFrame) {
  // In doubles, (0.4 - 0.1) * 10 is above 3.
  EXPECT_THAT(run("render ball.toml -o f%d.png --size 4x4 --from 0.1 --to 0.4 --fps 10").err,
              testing::EndsWith("frame 3/3\n"));
}

TEST_F(Render, AFrameOfASequenceIsTheStillOfItsTime) {
  write("free.toml", kSortedLayer);
  run("render free.toml -o f%d.png --size 32x32 --to 1 --fps 4");
  run("render free.toml -o still.png --size 32x32 --time 0.75");
  EXPECT_EQ(picture("f3.png"), picture("still.png"));
  EXPECT_NE(picture("f2.png"), picture("still.png"));
}

TEST_F(Render, AStillsNameIsTakenAsItIs) {
  run("render ball.toml -o '100%s.PNG' --size 48x32 --time 1");
  EXPECT_EQ(picture("100%s.PNG"), ball_at(30, 22));
}

TEST_F(Render, AFailureLeavesTheOldPictureAndNothingElse) {
  write("out/a.png", "old");
  run("render mixed.toml -o out/a.png --backend gpu", 1);
  // Files are cut off at 512 bytes, as on a full disk.
  const Outcome full =
      run("render ball.toml -o out/a.png --size 999x999", 1, "trap '' XFSZ; ulimit -f 1;");
  EXPECT_THAT(full.err, HasSubstr("out/a.png: error: cannot write"));
  EXPECT_THAT(list("out"), ElementsAre("a.png"));
  EXPECT_EQ(read("out/a.png"), "old");
}

TEST_F(Render, SaysWhatItLacks) {
  EXPECT_THAT(run("render ball.toml -o nowhere/a.png", 1).err, HasSubstr("nowhere/a.png"));
  EXPECT_THAT(run("render ball.toml -o a.png", 1, kWithoutGl).err, HasSubstr("EGL"));
}

std::vector<std::string> gallery() {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(VIRGA_SOURCE_DIR "/effects")) {
    if (file.path().extension() == ".toml") names.push_back(file.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

class Gallery : public Workspace, public testing::WithParamInterface<std::string> {};

TEST_P(Gallery, LooksTheSameOnBothPaths) {
  const std::string file = "'" VIRGA_SOURCE_DIR "/effects/" + GetParam() + ".toml'";
  const std::string layers = run("check " + file, 0, kWithoutGl).out;
  const bool liquid = layers.find(": cpu (liquid)") != std::string::npos;
  // `auto` could hide a shader that fails, so it is only for layers that never run on a GPU.
  const bool needs_cpu = !liquid && layers.find(": cpu (") != std::string::npos;
  // Liquid has to be played to reach a time.
  const std::string render = "render " + file + " --size 256x256" + (liquid ? " --time 0.1" : "");
  run(render + " -o cpu.png --backend cpu");
  run(render + " -o gpu.png --backend " + (needs_cpu ? "auto" : "gpu"));

  const Image cpu = picture("cpu.png"), gpu = picture("gpu.png");
  int drawn = 0, worst = 0;
  for (int y = 0; y < cpu.height; ++y) {
    for (int x = 0; x < cpu.width; ++x) {
      const Pixel a = pixel(cpu, x, y), b = pixel(gpu, x, y);
      drawn += a != pixel(cpu, 0, 0) ? 1 : 0;
      // Compared as they would be seen: straight colour means little where alpha is low.
      worst = std::max(worst, std::abs(a[3] - b[3]));
      for (int i = 0; i < 3; ++i)
        worst = std::max(worst, std::abs(a[i] * a[3] - b[i] * b[3]) / 255);
    }
  }
  EXPECT_GT(drawn, cpu.width * cpu.height / 100);
  EXPECT_LE(worst, 2);
}

INSTANTIATE_TEST_SUITE_P(Effects, Gallery, testing::ValuesIn(gallery()), [](const auto& effect) {
  std::string name = effect.param;
  std::ranges::replace(name, '-', '_');
  return name;
});

}  // namespace
}  // namespace virga::test
