#include "support/dice.hpp"

namespace virga::test {
namespace {

using testing::HasSubstr;

const std::string kStream = "[params]\nk = { value = 1, min = 0, max = 2 }\nflow = 10" +
                            layer("rate = 'flow'\nspeed = { min = 1, max = 2 }\nsize = 'k'");

TEST(Playing, TheFirstInstanceHasTheFilesSeedAndLaterOnesVary) {
  Scene scene("seed = 42\n" + kStream);
  const InstanceId second = scene.world.play(scene.effect);
  const InstanceId twin = scene.world.play(scene.effect, {.seed = 42});
  const Particles first = scene.play(1);
  EXPECT_EQ(must(scene.world.read(twin)), first);
  EXPECT_NE(must(scene.world.read(second)), first);
  EXPECT_NE(Scene(kStream).play(1), first);
}

TEST(Playing, PauseAndTimeScale) {
  Scene scene(kStream);
  must(scene.world.set_time_scale(scene.id, 0.25));
  const Particles slow = scene.play(2);
  EXPECT_EQ(slow, Scene(kStream).at(0.5));
  must(scene.world.set_paused(scene.id, true));
  EXPECT_EQ(scene.play(1), slow);
  must(scene.world.set_paused(scene.id, false));
  scene.play(1);
  EXPECT_EQ(must(scene.world.time(scene.id)), 0.75);
}

TEST(Playing, FramesThatAreNoWholeNumberOfTicksDoNotDrift) {
  Scene scene(layer(""));
  scene.play(100, 165);
  EXPECT_NEAR(must(scene.world.time(scene.id)), 100, 2e-9);
}

TEST(Playing, AHugeStepIsASeek) {
  const std::string text =
      layer("rate = 30\nstop = 0.3\nrepeat = 0.5\nspeed = { min = 0, max = 1 }");
  Scene scene(text);
  must(scene.world.advance(5e8));
  EXPECT_EQ(scene.read(), Scene(text).at(5e8));
  EXPECT_FALSE(scene.read().empty());
}

TEST(Playing, StoppingLetsParticlesPlayOut) {
  Scene scene(kStream);
  scene.play(2);
  must(scene.world.stop(scene.id));
  EXPECT_EQ(scene.play(0.5).size(), 5u);
  EXPECT_FALSE(scene.world.finished(scene.id));
  EXPECT_TRUE(scene.play(0.5).empty());
  EXPECT_TRUE(scene.world.finished(scene.id));
}

TEST(Playing, AFinishedInstanceIsRemovedUnlessKept) {
  Scene scene(layer("bursts = [{ time = 1, count = 5 }]") + layer("rate = 0"));
  const InstanceId passing = scene.world.play(scene.effect);
  scene.play(1.9);
  EXPECT_FALSE(scene.world.finished(passing));
  scene.play(0.2);
  EXPECT_TRUE(scene.world.finished(passing) && scene.world.finished(scene.id));
  EXPECT_EQ(scene.at(1.5).size(), 5u);

  const InstanceId next = scene.world.play(scene.effect);
  EXPECT_EQ(next.index, passing.index);
  EXPECT_THAT(scene.world.stop(passing).error().text(), HasSubstr("the instance is gone"));
}

TEST(Playing, AnEffectWithNoScheduleWaitsForBursts) {
  Scene scene(layer("name = 'a'") + layer("name = 'b'"));
  scene.play(5);
  EXPECT_FALSE(scene.world.finished(scene.id));
  must(scene.world.burst(scene.id, 3));
  scene.play(0.5);
  must(scene.world.burst(scene.id, 4, "b"));
  EXPECT_EQ(scene.read().size(), 10u);
  EXPECT_EQ(scene.play(0.75).size(), 4u);
}

TEST(Playing, InputsBeforeTheFirstFrameApplyFromTheStart) {
  Scene scene(kStream);
  must(scene.world.set(scene.id, "k", 99.0f));
  must(scene.world.move(scene.id, {{5, 0, 0}}));
  must(scene.world.set_tint(scene.id, {1, 0.5f, 0, 0.25f}));
  const Particle first = scene.play(0.5).at(0);
  EXPECT_EQ(first.size.x, 2);
  EXPECT_EQ(first.position.x, 5);
  EXPECT_EQ(first.color, (Color{1, 0.5f, 0, 0.25f}));
}

TEST(Playing, BadArgumentsAreRefusedAndChangeNothing) {
  Scene scene(kStream);
  const Particles before = scene.play(1);
  World& world = scene.world;
  const std::vector<std::pair<Status, std::string>> cases{
      {world.advance(-1), "time step"},
      {world.advance(NAN), "time step"},
      {world.seek(scene.id, INFINITY), "limit of 1000000000"},
      {world.set_time_scale(scene.id, -1), "time scale"},
      {world.move(scene.id, {{NAN, 0, 0}}), "'position'"},
      {world.teleport(scene.id, {.scale = 0}), "'scale'"},
      {world.move(scene.id, {.rotation = {0, 0, 0, 0}}), "'rotation'"},
      {world.set_tint(scene.id, {NAN}), "'tint'"},
      {world.set(scene.id, "flo", 1.0f), "did you mean 'flow'?"},
      {world.set(scene.id, "k", NAN), "finite"},
      {world.set(scene.id, "k", Vec3{}), "takes 1 number"},
      {world.set(scene.id, "flow", 1e8f), "limit of 16777216"},
      {world.burst(scene.id, 1u << 30), "limit of 16777216"},
      {world.burst(scene.id, 1, "x"), "no layer 'x'"},
      {world.remove({}), "null"},
      {world.unload({7, 1}), "unloaded"},
  };
  for (const auto& [status, cause] : cases) {
    ASSERT_FALSE(status) << cause;
    EXPECT_THAT(status.error().text(), HasSubstr(cause));
  }
  EXPECT_FALSE(world.play({}));
  EXPECT_EQ(scene.read(), before);
  EXPECT_EQ(scene.play(1), Scene(kStream).at(2));
}

TEST(Playing, UnloadingRemovesInstancesAndTheirBatches) {
  Scene scene(kStream);
  const Batch batch = scene.world.draw_list(Camera::flat({}, 9, 1)).batches[0];
  must(scene.world.unload(scene.effect));
  EXPECT_FALSE(scene.world.read(scene.id));
  EXPECT_EQ(scene.world.info(scene.effect), nullptr);
  EXPECT_EQ(scene.world.evaluate(batch).count, 0u);
}

TEST(HostSpace, PixelsWithYDownMirrorEverything) {
  const std::string text =
      layer("rate = 9\ndimensions = 2\nspeed = 2\nspread = 30\nrotation = 10") +
      affector("force", "acceleration = [1, -3]");
  Scene plain(text, {}, {.position = {1, -2, 0}, .rotation = Quat::about_z(-30)});
  Scene pixels(text, {.units = 64, .y_down = true},
               {.position = {64, 128, 0}, .rotation = Quat::about_z(30)});
  Particles expected = plain.at(1);
  for (Particle& p : expected) {
    p.position = {64 * p.position.x, -64 * p.position.y, 0};
    p.velocity = {64 * p.velocity.x, -64 * p.velocity.y, 0};
    p.size = {64 * p.size.x, 64 * p.size.y};
    p.rotation = -p.rotation;
  }
  EXPECT_EQ(pixels.at(1), expected);
  EXPECT_EQ(must(pixels.world.bounds(pixels.id)).min.y,
            -64 * must(plain.world.bounds(plain.id)).max.y);
}

}  // namespace
}  // namespace virga::test
