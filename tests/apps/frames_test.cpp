// What is in a baked frame: its moment, its samples, and its place in a loop.
#include <cmath>
#include <numbers>
#include <string>

#include "apps/decoding.hpp"
#include "bake/exposure.hpp"
#include "bake/looping.hpp"
#include "common/stage.hpp"

namespace virga::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kBouncing = R"toml(
preview = { center = [0, 0], height = 3 }
collider = [{ shape = { type = "plane", point = [0, -1], normal = [0, 1] } }]
[[layer]]
type = "particles"
rate = "30 + 20 * sin(3 * time)"
speed = 2
spread = 60
size = 0.4
affector = [{ type = "force", acceleration = [0, -9] }, { type = "collide" }, { type = "jitter", strength = 9 }]
)toml";

TEST_F(Baking, AFarmMakesTheSameBytesUnderTheSameNames) {
  write("a.toml", std::string(kBouncing) +
                      "[[layer]]\ntype = 'clouds'\nstyle = 'classic'\nspeed = '1 + sin(time)'");
  for (const std::string backend : {"cpu", "gpu"}) {
    const std::string render =
        "render a.toml --size 32x32 --fps 7 --motion-blur 2 --backend " + backend;
    run(render + " -o f%d.png --to 2");
    run(render + " -o " + backend + "%d.png --to 2 --frames 11-99");
    run(render + " -o late%d.png --from 1 --to 1.5");
    EXPECT_EQ(shell("ls " + backend + "*").out.size(), 3 * std::string("cpu11.png\n").size());
    EXPECT_EQ(read(backend + "11.png"), read("f11.png"));
    EXPECT_EQ(read(backend + "13.png"), read("f13.png"));
    EXPECT_EQ(read("late3.png"), read("f10.png"));
    EXPECT_NE(read("f11.png"), read("f10.png"));
  }
}

TEST_F(Baking, SupersamplingGivesAnEdgeItsCoverage) {
  write("a.toml", R"(preview = { center = [0, 0], height = 1 }
layer = [{ type = "sprite", material = "edge" }]
material.edge.fragment_source = "void main() { out_color = vec4(1, 0, 0, step(v_uv.x, 0.375)); }")");
  run("render a.toml -o a.png --size 2x1 --supersample 4");
  EXPECT_THAT(picture("a.png").rgba, ElementsAre(255, 0, 0, 191, 0, 0, 0, 0));
}

TEST_F(Baking, MotionBlurGivesAPixelTheTimeForWhichItIsCovered) {
  // While the shutter is open, the ball's left edge goes from 22 to 24 pixels.
  bake_ball("-o a.png --time 0 --fps 2 --motion-blur 8");
  EXPECT_THAT(pixel(picture("a.png"), 22, 16), ElementsAre(255, 0, 0, 64));
  EXPECT_THAT(pixel(picture("a.png"), 23, 16), ElementsAre(255, 0, 0, 191));
}

TEST(Exposure, WeighsColourByAlphaAndRoundsOnce) {
  bake::Exposure exposure(1, 1);
  for (int i = 0; i < 100; ++i) {
    exposure.add({1, 1, {200, 100, 50, 3}}, 0.005f);
    exposure.add({1, 1, {0, 100, 250, 1}}, 0.005f);
  }
  EXPECT_THAT(exposure.develop().rgba, ElementsAre(150, 100, 100, 2));
}

TEST_F(Baking, ALoopOfParticlesAndCloudsComesRoundExactly) {
  write("a.toml",
        std::string(kBouncing) + "[[layer]]\ntype = 'clouds'\nstyle = 'classic'\nspeed = 1");
  const std::string render = "render a.toml --size 16x16 --loop 0.7 --fps 5 -o ";
  EXPECT_THAT(run(render + "f%d.png").err, testing::EndsWith("frame 4/4\n"));
  run(render + "next%d.png --from 0.7");
  for (int i = 0; i < 4; ++i) EXPECT_EQ(frame(i, "next"), frame(i));
  EXPECT_NE(frame(0), frame(1));
  EXPECT_THAT(run("render a.toml -o a.webp", 1).err, HasSubstr("--loop"));
}

TEST_F(Baking, AFileThatLoopsIsBakedForOneLap) {
  write("a.toml", "duration = 0.6\nloop = true\n" + std::string(kBouncing));
  run("render a.toml --size 16x16 --fps 5 -o a.webp");
  run("render a.toml --size 16x16 --time 0.6 -o a.png");
  const Animation animation = webp("a.webp");
  ASSERT_THAT(animation.ends, ElementsAre(200, 400, 600));
  EXPECT_EQ(difference_on_black(animation.frames[0], picture("a.png")), 0);
}

bake::Loop loop_of(const std::string& keys, double seconds) {
  const Effect effect =
      *parse_effect("[[layer]]\ntype = 'particles'\nrate = 4\nlife = 0.9\n" + keys);
  const auto stage = apps::Stage::create(effect);
  EXPECT_TRUE(stage) << stage.error().text();
  return bake::looped(effect, stage->info(), seconds);
}

TEST(Looping, BendsWavesOfTimeToWholeTurns) {
  const bake::Loop loop = loop_of(R"toml(start = 5
    vars = { set = "3 * time", own = ["set * (1 + random())", 1] }
    affector = [{ type = "set", position = ["sin(set)", "cos(own.x) + fract(0.4 * time + 0.3)", "noise(5 * time)"] }])toml",
                                  2);
  ASSERT_EQ(loop.obstacle, "");
  auto stage = apps::Stage::create(loop.effect.value_or(Effect{}));
  EXPECT_NEAR(stage->read_at(0.3)->at(0).position.x, std::sin(0.3 * std::numbers::pi), 1e-4);
  const auto before = *stage->read_at(2 - 1e-4), after = *stage->read_at(2 + 1e-4);
  ASSERT_EQ(before.size(), 3);
  for (std::size_t i = 0; i < before.size(); ++i) {
    EXPECT_NEAR(before[i].position.x, after.at(i).position.x, 0.01);
    EXPECT_NEAR(before[i].position.y, after.at(i).position.y, 0.01);
    EXPECT_NEAR(before[i].position.z, after.at(i).position.z, 0.01);
  }
}

TEST(Looping, SaysWhatCannotLoop) {
  EXPECT_EQ(loop_of("name = 'time'", 2).obstacle, "");
  EXPECT_THAT(loop_of("size = '1 + time'", 2).obstacle, HasSubstr("'size' on line 5"));
  EXPECT_THAT(loop_of("bursts = [{ time = 3, count = 1 }]", 2).obstacle, HasSubstr("longer"));
  EXPECT_THAT(loop_of("material = 'm'\n[material.m]\nfragment_source = 'void main() { out_color = "
                      "vec4(u_time); }'",
                      2)
                  .obstacle,
              HasSubstr("u_time"));
}

TEST_F(Baking, WhatCannotLoopIsCrossFaded) {
  write("a.toml", R"(preview = { center = [0, 0], height = 1 }
layer = [{ type = "sprite", texture = "white.png", color = ["time / 5.1", 0, 0] }])");
  EXPECT_THAT(run("render a.toml -o f%d.png --size 2x2 --loop 3 --fps 2").err,
              HasSubstr("cross-fade"));
  std::vector<int> reds(6);
  for (int i = 0; i < 6; ++i) reds[i] = pixel(frame(i), 0, 0)[0];
  EXPECT_THAT(reds, ElementsAre(150, 100, 50, 75, 100, 125));
}

TEST_F(Baking, AFileThatPlaysOthersIsFramedAndLooped) {
  write("a.toml",
        "layer = [{ type = 'effect', path = 'mixed.toml', position = [100, 0], delay = 0.1 }]");
  const std::string notes =
      run("render a.toml -o f%d.png --size 16x16 --loop 1 --fps 1 --from 0.5").err;
  EXPECT_THAT(notes, HasSubstr("another file"));
  EXPECT_THAT(frame(0).rgba, testing::Contains(testing::Gt(0)));
}

TEST_F(Baking, TimingsNameBothHalves) {
  EXPECT_THAT(
      run("render ball.toml -o a.webp --size 8x8 --to 0.1 --timings").out,
      testing::MatchesRegex("render_s [0-9.]+\nencode_s [0-9.]+\nbake_s [0-9.]+\nratio [0-9.]+\n"));
  EXPECT_EQ(webp("a.webp").frames.size(), 3);
}

}  // namespace
}  // namespace virga::test
