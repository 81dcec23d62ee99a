// An instance's own liquid: its clock, its place, its params, and the host's hold on it.
#include "support/tank.hpp"

namespace virga::test {
namespace {

using liquid::Liquid;
using testing::HasSubstr;

/// Something of everything that varies with time.
const std::string kBusy = "[params]\nfine = { value = 0.05, min = 0 }\nweight = 10\n" + kTank +
                          "[[collider]]\nposition = [0.5, 0.3]\nangle = '200 * time'\n" +
                          box(0, 0, 0.4, 0.1) +
                          liquid_layer("spacing = 'fine'\ngravity = [0, '-weight']") + kHalfFull +
                          part("tap", "rate = 60\nposition = ['0.5 + 0.3 * sin(5 * time)', 1]");
const std::string kDrop = liquid_layer() + part("fill", box(0, 0, 0.2, 0.2));

std::uint64_t hash_of(Scene& scene) { return must(scene.world.liquid(scene.id))->hash(); }

TEST(Liquid, IsTheSameAtAnyFrameRateThreadCountOrSeek) {
  Scene sought(kBusy);
  sought.at(0.3);
  const Particles expected = sought.at(1);
  ASSERT_NEAR(expected.size(), 244, 10);
  const auto threads = make_thread_pool(2);
  for (const int fps : {7, 60, 144}) {
    Scene played(kBusy, {.tasks = threads.get()});
    EXPECT_LT(difference(played.play(1, fps), expected), 1e-5) << fps;
    EXPECT_EQ(hash_of(played), hash_of(sought));
  }
}

TEST(Liquid, IsTheOneThatTheSameCallsWouldMakeByHand) {
  Scene scene(kTank + liquid_layer() + part("fill", box(0.25, 0.4, 0.5, 0.8)));
  Liquid alone = must(Liquid::create({.spacing = 0.05f}));
  must(alone.add_solid(liquid::Chain{{{0, 3}, {0, 0}, {1, 0}, {1, 3}}}));
  must(alone.fill(liquid::Rectangle{{0.25f, 0.4f}, {0.5f, 0.8f}}));
  must(alone.advance(0.25));
  const Vec2 center = must(alone.measure()).center;
  EXPECT_THAT(center_of(scene.at(0.25)), IsNear(vec(center.x, center.y), 1e-3));
}

TEST(Liquid, FollowsPauseAndTimeScale) {
  Scene scene(kBusy);
  must(scene.world.set_time_scale(scene.id, 0.25));
  scene.play(1);
  must(scene.world.set_paused(scene.id, true));
  EXPECT_LT(difference(scene.play(1), Scene(kBusy).at(0.25)), 1e-5);
}

TEST(Liquid, AParamSetBeforeTheStartIsItsDefault) {
  Effect effect = must(parse_effect(kBusy));
  must(set_default(effect, "fine", "0.0625"));
  Scene by_default(effect);
  Scene by_set(kBusy);
  must(by_set.world.set(by_set.id, "fine", 0.0625f));
  EXPECT_EQ(by_set.play(0.5), by_default.play(0.5));
  EXPECT_EQ(by_set.read()[0].size.x, 0.0625f);

  // Later it waits for a seek.
  must(by_set.world.set(by_set.id, "fine", 0.125f));
  EXPECT_EQ(by_set.play(0.1)[0].size.x, 0.0625f);
  EXPECT_EQ(by_set.at(0.1)[0].size.x, 0.125f);
}

TEST(Liquid, RefusesWhatItCannotPlayAndStaysAsItWas) {
  Scene scene(kBusy);
  const Particles before = scene.read();
  const Status zero = scene.world.set(scene.id, "fine", 0.0f);
  ASSERT_FALSE(zero);
  EXPECT_THAT(zero.error().text(), testing::ContainsRegex("fx.toml:[0-9]+: 'spacing'"));
  EXPECT_FALSE(scene.world.move(scene.id, {{1e14f, 0, 0}}));
  EXPECT_FALSE(scene.world.play(scene.effect, {.position = {1e14f, 0, 0}}));
  EXPECT_THAT(scene.world.seek(scene.id, 1e6).error().message, HasSubstr("limit of 3600"));
  EXPECT_THAT(scene.world.advance(1e6).error().message, HasSubstr("limit of 3600"));
  EXPECT_FALSE(scene.world.burst(scene.id, 1, "layer1"));
  EXPECT_EQ(scene.read(), before);
  EXPECT_EQ(scene.world.draw_list(Camera()).batches.size(), 1u);
}

TEST(Liquid, GravityFollowsAParam) {
  Scene scene("[params]\ng = [0, 0]" + liquid_layer("gravity = 'g'") +
              part("fill", box(0, 0, 0.1, 0.1)));
  scene.play(0.5);
  must(scene.world.set(scene.id, "g", Vec3{4, 0, 0}));
  EXPECT_THAT(scene.play(0.5)[0].velocity, IsNear(vec(2, 0), 0.01));
}

TEST(Liquid, WorksInTheHostsCoordinates) {
  const std::string text = liquid_layer() + part("fill", box(1, 0, 0.2, 0.2) + "velocity = [1, 0]");
  // Turned from the host's +x to its +y, which is down, and twice the size.
  Scene scene(text, {.units = 50, .y_down = true},
              {.position = {100, 200, 0}, .rotation = Quat::about_z(90), .scale = 2});
  const Particles all = scene.play(0.5);
  ASSERT_EQ(all.size(), 16u);
  const double fallen = 100 * (1 + 0.5 + 10 * 0.5 * 0.5 / 2);
  EXPECT_THAT(center_of(all), IsNear(vec(100, 200 + fallen), 5));
  EXPECT_FLOAT_EQ(all[0].size.x, 5);
  const Vec2 center = must(must(scene.world.liquid(scene.id))->measure()).center;
  EXPECT_THAT(vec(center.x, center.y), IsNear(center_of(all), 0.01));
  const Box bounds = must(scene.world.bounds(scene.id));
  EXPECT_THAT(bounds.min, IsNear(vec(100 - 11.5, center.y - 11.5), 1));
  EXPECT_THAT(bounds.max, IsNear(vec(100 + 11.5, center.y + 11.5), 1));
}

TEST(Liquid, MoveCarriesCollidersTapsAndDrains) {
  Scene scene(kTank + liquid_layer() + kHalfFull +
              part("tap", "rate = 40\nstart = 1\nposition = [0.5, 2]") +
              part("drain", box(0.5, 1.5, 0.5, 0.3) + "name = 'catch'"));
  scene.play(0.1);
  for (int frame = 1; frame <= 30; ++frame) {
    const float phase = static_cast<float>(frame) / 30;
    must(scene.world.move(scene.id, {{phase * phase * (3 - 2 * phase), 0, 0}}));
    must(scene.world.advance(1.0 / 30));
  }
  const Particles all = scene.play(1);
  EXPECT_NEAR(center_of(all).x, 1.5, 0.25);  // It still sloshes.
  EXPECT_NEAR(all.size() + must(scene.world.drained(scene.id, "catch")), 244, 2);
  EXPECT_LT(all.size(), 210u);
}

TEST(Liquid, FinishesWhenItsTapsAreShutAndItIsEmpty) {
  World world;
  const auto text = liquid_layer() + part("tap", "rate = 60\nlifetime = 0.5");
  const InstanceId id = world.play(must(world.load(must(parse_effect(text)))));
  must(world.advance(1));
  must(world.stop(id));
  must(world.advance(0.25));
  EXPECT_NEAR(must(world.read(id)).size(), 15, 2);
  EXPECT_FALSE(world.finished(id));
  must(world.advance(0.35));
  EXPECT_FALSE(world.time(id));
  EXPECT_TRUE(world.draw_list(Camera()).batches.empty());
}

TEST(Liquid, AFillRepeatsUntilTheEnd) {
  // 16 particles at 0.1, 0.4, 0.7 and 1, each lot lasting 0.7 s and flying clear of the next.
  Scene scene("duration = 1.2\n" + liquid_layer("spacing = 0.05\ngravity = [0, 0]") +
              part("fill", box(0, 0, 0.2, 0.2) +
                               "velocity = [2, 0]\ntime = 0.1\nrepeat = 0.3\nlifetime = 0.7"));
  EXPECT_EQ(scene.world.info(scene.effect)->layers[0].peak, 48);
  for (const auto& [time, lots] : {std::pair{0.05, 0}, {0.35, 1}, {0.45, 2}, {0.75, 3}, {1.5, 1}}) {
    EXPECT_EQ(scene.at(time).size(), 16 * lots) << time;
  }
  EXPECT_NEAR(center_of(scene.read()).x, 2 * 0.5, 0.04);
}

TEST(Liquid, ARepeatingFillKeepsItPlayingUntilItIsStopped) {
  Scene scene(kDrop + "repeat = 0.5\nlifetime = 0.1", {}, {.keep = true});
  EXPECT_THAT(scene.play(0.3), testing::IsEmpty());
  EXPECT_FALSE(scene.world.finished(scene.id));
  must(scene.world.stop(scene.id));
  EXPECT_THAT(scene.play(0.25), testing::IsEmpty());
  EXPECT_TRUE(scene.world.finished(scene.id));
}

TEST(Liquid, LeavesTheHooksAndEveryTicksEventsToTheHost) {
  Scene scene(kBusy);
  Liquid& water = *must(scene.world.liquid(scene.id));
  int before = 0, after = 0;
  water.set_hooks({[&] { ++before; }, [&] { ++after; }});
  must(scene.world.advance(0.25));
  must(scene.world.advance(0.25));
  EXPECT_EQ(before, 30);
  EXPECT_EQ(after, 30);

  // The drop lands a third of a second in.
  Scene drop(kDrop);
  Liquid& falling = *must(drop.world.liquid(drop.id));
  must(falling.add_solid(liquid::Rectangle{{0, -1}, {50, 1}}, {.report = true}));
  must(drop.world.advance(1.5));
  EXPECT_GE(falling.events().contacts.size(), 4u);
}

TEST(Liquid, KeepsWhatTheHostAddedWhenAParamIsSetBeforeTheStart) {
  Scene scene(kBusy);
  Liquid& water = *must(scene.world.liquid(scene.id));
  const std::size_t count = water.count();
  const liquid::BodyId body = must(water.add_body({.motion = {.pose = {{7, 7}}}}));
  must(scene.world.set(scene.id, "weight", 3.0f));
  EXPECT_EQ(must(water.motion(body)).pose.position, (Vec2{7, 7}));
  EXPECT_EQ(water.count(), count);
  EXPECT_EQ(water.def().gravity, (Vec2{0, -3}));
}

TEST(Liquid, TheHostCanTickIt) {
  Scene scene(kBusy), expected(kBusy);
  Liquid& water = *must(scene.world.liquid(scene.id));
  EXPECT_FALSE(scene.world.step(water));
  must(scene.world.set_host_ticks(water, true));
  scene.play(2);
  EXPECT_EQ(water.ticks(), 0u);
  for (int tick = 0; tick < 30; ++tick) must(scene.world.step(water));
  expected.play(0.5);
  EXPECT_EQ(water.hash(), hash_of(expected));
  EXPECT_FALSE(expected.world.step(water));
}

TEST(Liquid, IsABatchBetweenItsNeighboursAndGivesSprites) {
  const std::string dot = layer("bursts = [{ count = 1 }]");
  Scene scene(dot + liquid_layer() + part("fill", box(1, 2, 0.2, 0.2) + "color = '#ff8000'") + dot,
              {.units = 8, .y_down = true}, {.tint = {0.5f, 1, 1, 1}});
  const Particles all = scene.play(0.1);
  ASSERT_EQ(all.size(), 18u);
  const auto batches = scene.world.draw_list(Camera::flat({}, 99, 1)).batches;
  ASSERT_EQ(batches.size(), 3u);
  for (std::uint32_t i = 0; i < 3; ++i) {
    EXPECT_EQ(batches[i].layer, i);
    EXPECT_EQ(batches[i].liquid != nullptr, i == 1);
  }
  EXPECT_EQ(batches[1].liquid->positions.data(),
            must(scene.world.liquid(scene.id))->shown_positions().data());
  EXPECT_GT(batches[1].texture().width, 0);
  const Sprites& discs = scene.world.evaluate(batches[1]);
  ASSERT_EQ(discs.count, 16u);
  for (std::size_t i = 0; i < discs.count; ++i) {
    EXPECT_FLOAT_EQ(discs.get(Sprites::X, i), all[i + 1].position.x / 8);
    EXPECT_FLOAT_EQ(discs.get(Sprites::Y, i), all[i + 1].position.y / -8);
    EXPECT_FLOAT_EQ(discs.get(Sprites::Width, i), 0.08f);
    EXPECT_EQ(discs.get<std::uint32_t>(Sprites::Rgba, i), 0xff008080u);
  }
}

TEST(Liquid, IsRefusedByAWorldMadeWithoutItWhereCollidersStillServe) {
  const std::string sparks =
      kTank + layer("rate = 99\nposition = [0.5, 0.5]\nspread = 90") + affector("collide", "");
  Scene dry(sparks, {.liquid = nullptr}), usual(sparks);
  EXPECT_EQ(dry.play(1), usual.play(1));
  EXPECT_EQ(must(dry.world.colliders(dry.id)).size(), 1);

  const Effect wet = must(parse_effect(layer("rate = 1") + kDrop, "fx.toml"));
  const Result<EffectId> loaded = dry.world.load(wet);
  ASSERT_FALSE(loaded);
  EXPECT_THAT(loaded.error().text(), HasSubstr("fx.toml:6: the world was made without liquid"));
  EXPECT_FALSE(dry.world.reload(dry.effect, wet));
  EXPECT_FALSE(dry.world.add_liquid("pool", {}));
  EXPECT_FALSE(dry.world.liquid("pool"));
  EXPECT_EQ(dry.play(0.5), usual.play(0.5));
}

}  // namespace
}  // namespace virga::test
