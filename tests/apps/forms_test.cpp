// Sheets, WebP, GIF and MP4, and what a failure leaves of them.
#include <atomic>
#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <thread>

#include "apps/decoding.hpp"
#include "bake/bake.hpp"
#include "common/output.hpp"

namespace virga::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

/// Added light over smoke, and a blend that reads the target's alpha.
constexpr std::string_view kGlow = R"(
preview = { center = [0, 0], height = 3 }
vars = { any = { min = "#ff4000", max = "#2080ffc0" } }
layer = [
  { type = "particles", rate = 20, prewarm = 1, speed = 1, spread = 180, size = 1, color = "any", texture = "smoke" },
  { type = "particles", rate = 20, prewarm = 1, speed = 1, spread = 180, size = 1, color = "any", blend = "add" },
  { type = "particles", rate = 9, prewarm = 1, speed = 1, size = 1, color = "any", blend = ["src_alpha", "dst_alpha"] },
])";

/// What an engine shows for a frame.
Image untrimmed(const Image& atlas, const json& entry) {
  Image whole{entry["sourceSize"]["w"], entry["sourceSize"]["h"]};
  whole.rgba.resize(std::size_t{4} * whole.width * whole.height);
  const json &from = entry["frame"], &to = entry["spriteSourceSize"];
  for (int y = 0; y < from["h"]; ++y) {
    for (int x = 0; x < from["w"]; ++x) {
      const Pixel color = pixel(atlas, from["x"].get<int>() + x, from["y"].get<int>() + y);
      const int at = (to["y"].get<int>() + y) * whole.width + to["x"].get<int>() + x;
      std::ranges::copy(color, &whole.rgba.at(std::size_t{4} * at));
    }
  }
  return whole;
}

TEST_F(Baking, ASheetIsTrimmedPaddedAndBledAndSharesEqualFrames) {
  bake_ball("-o 'a \"b.png' --sheet --to 2 --fps 2 --padding 3");
  const json sheet = json::parse(read("a \"b.json"));
  const Image atlas = picture(sheet["meta"]["image"]);
  EXPECT_EQ(sheet["meta"]["size"], json({{"w", atlas.width}, {"h", atlas.height}}));
  const json& names = sheet["animations"]["a \"b"];
  ASSERT_EQ(names.size(), 4);
  const json& second = sheet["frames"][names[1].get<std::string>()];
  EXPECT_EQ(second["spriteSourceSize"], json({{"x", 26}, {"y", 16}, {"w", 4}, {"h", 4}}));
  EXPECT_EQ(second["trimmed"], true);
  EXPECT_EQ(second["duration"], 500);
  EXPECT_EQ(second["frame"], sheet["frames"][names[2].get<std::string>()]["frame"]);
  const int left = second["frame"]["x"], top = second["frame"]["y"];
  EXPECT_THAT(pixel(atlas, left - 3, top - 3), ElementsAre(255, 0, 0, 0));
  EXPECT_THAT(pixel(atlas, left + 6, top + 6), ElementsAre(255, 0, 0, 0));
  EXPECT_EQ(sheet["frames"][names[3].get<std::string>()]["frame"]["w"], 1);  // It has fallen out.
}

TEST_F(Baking, ASheetsPivotIsTheOriginAndItsLengthTheEffects) {
  write("a.toml",
        "preview = { center = [1, 1], height = 4 }\n[[layer]]\ntype = 'particles'\nbursts = [{ "
        "count = 1 }]\nlife = 0.45");
  run("render a.toml -o a.png --sheet --size 16x8 --fps 10 --no-trim");
  const json frames = json::parse(read("a.json"))["frames"];
  EXPECT_EQ(frames.size(), 5);
  EXPECT_EQ(frames["a_0000"]["anchor"], json({{"x", 0.375}, {"y", 0.75}}));
  EXPECT_EQ(frames["a_0000"]["frame"]["w"], 16);
}

TEST_F(Baking, TransparentFormsOverBlackAreTheLivePicture) {
  write("glow.toml", kGlow);
  const std::string render = "render glow.toml --size 32x32 --to 0.1 -o ";
  run(render + "f%d.png --background '#000000'");
  run(render + "clear%d.png");
  run(render + "a.webp");
  run(render + "a.png --sheet");
  const Animation animation = webp("a.webp");
  ASSERT_THAT(animation.ends, ElementsAre(33, 67, 100));
  const json sheet = json::parse(read("a.json"))["frames"];
  for (int i = 0; i < 3; ++i) {
    EXPECT_LE(difference_on_black(frame(i, "clear"), frame(i)), 1);
    EXPECT_LE(difference_on_black(animation.frames[i], frame(i)), 1);
    EXPECT_LE(difference_on_black(untrimmed(picture("a.png"), sheet["a_000" + std::to_string(i)]),
                                  frame(i)),
              1);
  }
  EXPECT_GT(difference_on_black(frame(0), frame(2)), 20);
  EXPECT_EQ(pixel(animation.frames[0], 0, 31)[3], 0);
}

TEST_F(Baking, LossyWebPKeepsItsAlpha) {
  bake_ball("-o a.webp --to 1 --fps 2 --quality 90");
  EXPECT_THAT(read("a.webp"), HasSubstr("VP8 "));
  const Animation animation = webp("a.webp");
  ASSERT_EQ(animation.frames.size(), 2);
  EXPECT_EQ(pixel(animation.frames[1], 23, 15)[3], 0);  // Where it was.
  EXPECT_THAT(pixel(animation.frames[1], 27, 17),
              ElementsAre(testing::Gt(230), testing::Lt(25), testing::Lt(25), 255));
}

TEST_F(Baking, AGifClearsEachFrameAndKeepsTime) {
  // A flash that fills the view, then half of it at half strength, and then nothing.
  write("a.toml", R"(preview = { center = [0, 0], height = 2 }
layer = [
  { type = "particles", bursts = [{ count = 1 }], life = 0.05, size = 9, texture = "white.png" },
  { type = "particles", bursts = [{ count = 1 }], life = 0.15, size = 2, position = [1, 0], texture = "white.png", color = "#20c04080" },
])");
  run("render a.toml '--output=-a:%s.gif' --size 16x16 --to 0.3 --fps 10");
  const auto frames = video("-a:%s.gif", 16, 16);
  ASSERT_EQ(frames.size(), 3);
  EXPECT_THAT(pixel(frames[0], 2, 2), ElementsAre(255, 255, 255, 255));
  int left = 0, right = 0, last = 0;
  for (int i = 0; i < 256; ++i) {
    const Pixel color = pixel(frames[1], i % 16, i / 16);
    (i % 16 < 8 ? left : right) += color[3] / 255;
    last += pixel(frames[2], i % 16, i / 16)[3];
    EXPECT_TRUE(color[3] == 0 || color == Pixel({32, 191, 64, 255}))
        << testing::PrintToString(color);
  }
  EXPECT_THAT((std::array{left, right, last}), ElementsAre(0, 64, 0));
  EXPECT_EQ(probe("-a:%s.gif", "packet=duration"), "10\n10\n10\n");
}

TEST_F(Baking, AnMp4IsEvenTaggedAndTrueToColour) {
  std::filesystem::create_directory(path("-b:%d"));
  EXPECT_THAT(run("render ball.toml '--output=-b:%d/a.mp4' --size 95x63 --to 1 --fps 4 "
                  "--background '#20a060'")
                  .err,
              HasSubstr("96x64"));
  EXPECT_EQ(
      probe(
          "-b:%d/a.mp4",
          "stream=codec_name,width,height,pix_fmt,color_range,color_space,r_frame_rate,nb_frames"),
      "h264,96,64,yuv420p,tv,bt709,4/1,4\n");
  const std::string bytes = read("-b:%d/a.mp4");
  EXPECT_LT(bytes.find("moov"), bytes.find("mdat"));
  const auto frames = video("-b:%d/a.mp4", 96, 64);
  ASSERT_EQ(frames.size(), 4);
  const Pixel ground = pixel(frames[2], 4, 4), wanted{0x20, 0xa0, 0x60};
  for (int c = 0; c < 3; ++c) EXPECT_NEAR(ground.at(c), wanted.at(c), 3);
  EXPECT_THAT(pixel(frames[2], 56, 36),
              ElementsAre(testing::Gt(235), testing::Lt(20), testing::Lt(20), 255));
}

class FailedBake : public Baking {
 protected:
  FailedBake() {
    for (const std::string& name : kNames) write("out/" + name, "old");
  }
  void TearDown() override {
    EXPECT_EQ(list("out"), kNames);
    for (const std::string& name : kNames) EXPECT_EQ(read("out/" + name), "old") << name;
  }

  const std::vector<std::string> kNames{"a.gif", "a.json", "a.mp4", "a.png", "a.webp"};
};

TEST_F(FailedBake, OnAFullDisk) {
  write("glow.toml", kGlow);
  for (const std::string output : {"a.gif", "a.mp4", "a.webp", "a.png --sheet"}) {
    const Outcome outcome =
        run("render glow.toml --size 32x32 --to 0.1 -o out/" + output, 1, "ulimit -f 1;");
    EXPECT_THAT(outcome.err, HasSubstr(": error: ")) << output;
  }
}

TEST_F(FailedBake, OfASheetThatIsTooLarge) {
  EXPECT_THAT(
      run("render mixed.toml -o out/a.png --sheet --size 32x32 --to 1 --max-size 64", 1).err,
      HasSubstr("limit of 64x64"));
}

TEST_F(FailedBake, WhenFfmpegIsMissingOrDies) {
  const std::string render = "render ball.toml --size 256x256 --to 0.2 -o out/a.mp4";
  EXPECT_THAT(run(render, 1, "PATH=none").err, HasSubstr("need the ffmpeg program"));
  write("fake/ffmpeg", "#!/bin/sh\necho no such encoder >&2\nkill -9 $$\n");
  EXPECT_THAT(run(render, 1, "chmod +x fake/ffmpeg; PATH=fake").err,
              HasSubstr("ffmpeg was killed by signal 9: no such encoder"));
}

TEST_F(FailedBake, AtASignal) {
  for (const auto& [signal, output] :
       {std::pair(SIGINT, "a.gif"), std::pair(SIGTERM, "a.png --sheet")}) {
    // A shell would have a job in the background ignore SIGINT.
    const Outcome outcome =
        shell(std::string("env --default-signal '" VIRGA_TOOL
                          "' render ball.toml --size 32x32 --to 30000 -o out/") +
              output +
              " & until [ $(ls -A out | wc -l) -gt 5 ] && sleep 0.2 && [ $(ls -A out | wc -l) -gt "
              "5 ] || ! kill -0 $!; do sleep 0.02; done; kill -" +
              std::to_string(signal) + " $!; wait $!");
    EXPECT_EQ(outcome.status, 128 + signal) << outcome.err;
  }
}

TEST_F(FailedBake, AtACancelOnAnotherThread) {
  std::atomic<bool> cancel = false;
  bake::Progress last;
  const auto watch = [&](const bake::Progress& progress) {
    last = progress;
    if (progress.done == 3) cancel = true;
  };
  std::thread([&] {
    const bake::Job job{.output = path("out/a.webp"), .width = 8, .height = 8, .to = 100};
    EXPECT_EQ(bake::run(*read_effect(path("ball.toml")), job, {watch, &cancel}).error().message,
              "interrupted");
  }).join();
  EXPECT_EQ(last.frames, 3000);
  EXPECT_LT(last.done, 20);
  EXPECT_GT(last.seconds_left, 0);
}

TEST_F(Baking, TwoDraftsAreCommittedTogetherOrNotAtAll) {
  write("out/a", "old");
  {
    auto first = apps::Draft::create(path("out/a")), second = apps::Draft::create(path("out/b"));
    ASSERT_TRUE(first->append("new"));
    std::filesystem::create_directory(path("out/b"));
    EXPECT_FALSE(first->commit_with(*second));
  }
  EXPECT_THAT(list("out"), ElementsAre("a", "b"));
  EXPECT_EQ(read("out/a"), "old");
}

}  // namespace
}  // namespace virga::test
