// What a game asks of a world as a whole: selections, events, budgets and a new origin.
#include "shelf.hpp"
#include "virga/liquid/tracer.hpp"

namespace virga::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

/// For each batch, its layer and the x of each of its sprites.
std::vector<std::string> drawn(World& world, const Selection& selection,
                               const Camera& camera = Camera::flat({}, 99, 1)) {
  std::vector<std::string> all;
  for (const Batch& batch : world.draw_list(camera, selection).batches) {
    std::string& text = all.emplace_back(std::to_string(batch.layer) + ":");
    const Sprites& sprites = world.evaluate(batch);
    for (std::size_t i = 0; i < sprites.count; ++i) {
      text += std::to_string(std::lround(sprites.get(Sprites::X, i)));
    }
  }
  return all;
}

TEST(Selections, PickAndOrderInstances) {
  const std::string dot = layer("bursts = [{ count = 1 }]\nspeed = 0");
  World world;
  const EffectId two = must(world.load(must(parse_effect(dot + dot + "name = 'top'"))));
  const EffectId one = must(world.load(must(parse_effect(dot))));
  const InstanceId a = world.play(one, {.position = {1, 0, -1}});
  const InstanceId b = world.play(two, {.position = {2, 0, 3}, .mask = 2});
  const InstanceId c = world.play(one, {.position = {3, 0, -2}, .mask = 3});
  const InstanceId d = world.play(two, {.position = {4, 0, 0}, .order = -1});
  EXPECT_THAT(drawn(world, {}), ElementsAre("0:24", "1:24", "0:13"));
  EXPECT_THAT(drawn(world, {.mask = 2}), ElementsAre("0:2", "1:2", "0:3"));
  EXPECT_THAT(drawn(world, {.order = Order::Given}),
              ElementsAre("0:4", "1:4", "0:1", "0:2", "1:2", "0:3"));
  EXPECT_THAT(drawn(world, {.order = Order::BackToFront}),
              ElementsAre("0:4", "1:4", "0:31", "0:2", "1:2"));
  must(world.set_order(d, 0));
  EXPECT_THAT(drawn(world, {.order = Order::BackToFront}, Camera::look_at({0, 0, -30}, {}, 20, 1)),
              ElementsAre("0:2", "1:2", "0:4", "1:4", "0:13"));

  const std::array some{c, d, InstanceId{}, a, c};
  EXPECT_THAT(drawn(world, {.instances = some}), ElementsAre("0:4", "1:4", "0:13"));
  EXPECT_THAT(drawn(world, {.instances = std::span<const InstanceId>()}), IsEmpty());
  must(world.set_mask(two, "top", 4));
  must(world.set_mask(a, 4));
  EXPECT_THAT(drawn(world, {.mask = 4}), ElementsAre("1:24", "0:1"));
  must(world.set_mask(two, "top", {}));
  EXPECT_THAT(drawn(world, {.mask = 4}), ElementsAre("0:1"));
  EXPECT_THAT(world.set_mask(two, "tip", 1).error().message, testing::HasSubstr("mean 'top'"));
  EXPECT_FALSE(world.set_order(b, NAN));
}

std::vector<std::pair<std::string, double>> heard(World& world, double seconds, int steps = 1) {
  std::vector<std::pair<std::string, double>> all;
  for (int i = 0; i < steps; ++i) {
    must(world.advance(seconds / steps));
    for (const Event& event : world.events()) all.emplace_back(event.name, event.time);
  }
  return all;
}

TEST(Cues, FireOnceInEachLapAtAnyFrameRate) {
  const std::string text = "duration = 1\nloop = true" + cue("b", 0.5) + cue("a", 0) + cue("c", 1);
  for (const int steps : {1, 5, 144}) {
    Scene scene(text + layer(""));
    must(scene.world.set_time_scale(scene.id, 2));
    EXPECT_THAT(heard(scene.world, 1, steps),
                ElementsAre(Pair("a", 0), Pair("b", 0.5), Pair("c", 1), Pair("a", 1),
                            Pair("b", 1.5), Pair("c", 2), Pair("a", 2)));
  }
  Scene scene(text + layer(""));
  World& world = scene.world;
  must(world.seek(scene.id, 7.5));
  EXPECT_THAT(heard(world, 0.25), IsEmpty());
  must(world.set_paused(scene.id, true));
  EXPECT_THAT(heard(world, 9), IsEmpty());
  must(world.set_paused(scene.id, false));
  EXPECT_THAT(heard(world, 0.25), ElementsAre(Pair("c", 8), Pair("a", 8)));
  EXPECT_LT(heard(world, 1e8).size(), 4000u);
  must(world.stop(scene.id));
  EXPECT_THAT(heard(world, 2), IsEmpty());
  EXPECT_THAT(load_error("duration = 1" + cue("late", 2) + layer("")),
              testing::StartsWith("fx.toml:4: 'time' of cue must not be after"));
}

TEST(Cues, ComeByInstanceInHostCoordinatesEvenAsItFinishes) {
  World world({.units = 10, .y_down = true});
  const std::string flash = layer("bursts = [{ count = 1 }]\nlife = 0.1");
  const EffectId first = must(world.load(must(parse_effect(cue("early", 0.5) + flash))));
  const EffectId second = must(world.load(must(parse_effect(cue("late", 0.75) + flash))));
  const InstanceId a = world.play(second, {.position = {0, 10, 0}});
  const InstanceId b = world.play(first, {.position = {5, 5, 0}});
  EXPECT_THAT(heard(world, 0.25), IsEmpty());
  must(world.move(a, {{0, 30, 0}}));
  must(world.advance(1));
  EXPECT_FALSE(world.time(a));
  must(world.unload(first));
  EXPECT_THAT(
      world.events(),
      ElementsAre(Event{.instance = a, .name = "late", .time = 0.75, .position = {0, 20, 0}},
                  Event{.instance = b, .name = "early", .time = 0.5, .position = {5, 5, 0}}));
}

TEST(Events, TellOfInnerParticlesAmongTheCues) {
  // From 1.25 up at a gravity of 10, it lands after half a second at a speed of 5.
  Shelf shelf(
      {{"fx.toml", cue("before", 0.7) + cue("after", 0.8) + layer("") +
                       plays("drop.toml", "delay = 0.25\nposition = [1, 0]")},
       {"drop.toml", "[[collider]]\nshape = { type = 'plane', normal = [0, 1] }" +
                         layer("name = 'ball'\nbursts = [{ count = 1 }]\nspeed = 0\nlife = 9\n"
                               "position = [0, 1.25]\nevents = ['collision']") +
                         affector("force", "acceleration = [0, -10]") +
                         affector("collide", "bounce = 0.9")}},
      {.units = 10, .y_down = true});
  shelf.open();
  EXPECT_THAT(heard(shelf.world, 1),
              ElementsAre(Pair("before", 0.7), Pair("drop/ball", testing::DoubleNear(0.75, 0.01)),
                          Pair("after", 0.8)));
  const Event& hit = shelf.world.events()[1];
  EXPECT_EQ(hit.layer, 1u);
  EXPECT_THAT(hit.position, IsNear(vec(10, 0), 0.1));
  EXPECT_THAT(hit.velocity, IsNear(vec(0, 50), 1));
  EXPECT_THAT(hit.normal, IsNear(vec(0, -1), 1e-6));
}

TEST(Quality, ThinsLaterBirthsOnly) {
  Scene scene(layer("rate = 1000\nlife = 1") + layer("rate = 2\nlife = 1"));
  const Particles before = scene.play(1.5);
  must(scene.world.set_quality(0.25f));
  EXPECT_EQ(scene.read(), before);
  EXPECT_NEAR(scene.play(0.5).size(), 500 + 125 + 2, 2);
  EXPECT_NEAR(scene.play(1).size(), 250 + 2, 2);
  must(scene.world.remove(scene.id));
  must(scene.world.set_quality(1));
  scene.id = scene.world.play(scene.effect);
  EXPECT_EQ(scene.play(1.5), before);
  EXPECT_FALSE(scene.world.set_quality(NAN));
}

/// Plays frames of 1/30 s, and keeps the count of live particles in each.
struct Crowd {
  explicit Crowd(const std::string& text) : effect(must(world.load(must(parse_effect(text))))) {
    must(world.set_budget(2000));
  }

  template <class Input>
  void play(int frames, const Input& input) {
    counts.clear();
    for (int frame = 0; frame < frames; ++frame) {
      input(frame);
      must(world.advance(1.0 / 30));
      counts.push_back(0);
      most_runs = 0;
      for (const Batch& batch : world.draw_list(Camera::flat({}, 1e4, 1)).batches) {
        counts.back() += world.evaluate(batch).count;
        most_runs = std::max(most_runs, batch.runs);
      }
    }
  }

  /// At no time far above the budget, and in the last second a little below it.
  void expect_held(double overshoot) const {
    EXPECT_LE(std::ranges::max(counts), 2000 * overshoot);
    const auto last = std::span(counts).last(30);
    EXPECT_LE(std::ranges::max(last), 2000u);
    EXPECT_GE(std::ranges::min(last), 1600u);
  }

  World world;
  EffectId effect;
  std::vector<std::size_t> counts;
  std::uint32_t most_runs = 0;
};

TEST(Budget, HoldsStreamsAndEasesAgain) {
  Crowd crowd("[params]\nn = 500" + layer("rate = 'n'\nlife = 1") + layer("rate = 3\nlife = 1") +
              layer("rate = 9000\nlife = 1\nquota = 20"));
  std::vector<InstanceId> all;
  crowd.play(120, [&](int frame) {
    if (frame < 20) all.push_back(crowd.world.play(crowd.effect));
  });
  crowd.expect_held(1.3);
  EXPECT_LE(crowd.most_runs, 2 * all.size());
  crowd.play(90, [&](int) { must(crowd.world.set(all[0], "n", 20000.0f)); });
  crowd.expect_held(1.1);
  for (const InstanceId id : std::span(all).first(19)) must(crowd.world.remove(id));
  crowd.play(120, [](int) {});
  EXPECT_NEAR(crowd.counts.back(), 523, 2);
}

TEST(Budget, HoldsBurstsOfInstances) {
  Crowd crowd(layer("bursts = [{ count = 400 }]\nlife = 1"));
  crowd.play(1, [&](int) {
    for (int i = 0; i < 50; ++i) must<InstanceId>(crowd.world.play(crowd.effect));
  });
  EXPECT_NEAR(crowd.counts[0], 1900, 100);
  crowd.play(150, [](int) {});
  crowd.play(150, [&](int) { must<InstanceId>(crowd.world.play(crowd.effect)); });
  crowd.expect_held(1.25);
}

TEST(Budget, CountsTheHostsBurstsAndMovingEmitters) {
  Crowd bursting(layer("life = 1"));
  const InstanceId gun = bursting.world.play(bursting.effect);
  bursting.play(150, [&](int) { must(bursting.world.burst(gun, 400)); });
  bursting.expect_held(1.25);

  Crowd moving(layer("rate_per_distance = 100\nlife = 1"));
  const InstanceId comet = moving.world.play(moving.effect);
  moving.play(150, [&](int frame) { must(moving.world.move(comet, {vec(3.0 * frame, 0)})); });
  moving.expect_held(1.5);
}

TEST(Origin, ShiftsEverythingAndChangesNothingElse) {
  const std::string text =
      kTank + "[[collider]]\nspace = 'world'\n" + box(0.5, 1.2, 0.3, 0.1) +
      liquid_layer("spacing = 0.05\nbounds = { center = [0, 0], size = [9, 9] }") + kHalfFull +
      part("tap", "rate = 60\nposition = [0.5, 1.5]") + part("drain", box(0.1, 0, 0.1, 0.2)) +
      liquid_layer("pool = 'lake'") + part("tap", "rate = 60\nposition = [0.25, 0.5]") +
      layer("rate = 60\nspeed = 1\nspread = 90") +
      layer("rate = 60\nposition = [0.5, 1.5]\nspeed = 2\ndirection = [0, -1]") +
      affector("collide", "bounce = 0.5");
  Scene fixed(text, {.units = 2, .y_down = true}), shifted(text, {.units = 2, .y_down = true});
  Vec3 origin;
  const auto less = [&](Vec3 p) { return Vec3{p.x - origin.x, p.y - origin.y, p.z - origin.z}; };
  const auto expect_same = [&] {
    Particles expected = fixed.read();
    for (Particle& p : expected) p.position = less(p.position);
    EXPECT_LT(difference(shifted.read(), expected), 1e-3);
  };
  const auto play = [&](float x) {
    must(fixed.world.move(fixed.id, {{x, 0, 0}}));
    must(shifted.world.move(shifted.id, {less({x, 0, 0})}));
    for (Scene* scene : {&fixed, &shifted}) must(scene->world.advance(0.125));
  };
  play(0);
  play(0.125f);
  const Checkpoint early = must(shifted.world.checkpoint(shifted.id));
  const Checkpoint same = must(fixed.world.checkpoint(fixed.id));
  must(shifted.world.shift_origin(origin = {8.25f, -3, 1}));
  expect_same();
  play(0.125f);
  expect_same();

  const auto rim = [](Scene& scene) {
    liquid::Tracer tracer;
    const auto corners = tracer.trace(*must(scene.world.liquid(scene.id))).triangles;
    return Vec3{corners.back().x, corners.back().y, 0};
  };
  const Vec3 corner = less(rim(fixed));
  EXPECT_THAT(rim(shifted), IsNear(vec(corner.x, corner.y), 1e-3));
  liquid::Liquid copy = must(liquid::Liquid::create());
  must(copy.restore(must(shifted.world.liquid(shifted.id))->save()));
  EXPECT_EQ(copy.positions()[0], must(shifted.world.liquid(shifted.id))->positions()[0]);

  must(shifted.world.rewind(shifted.id, early));
  must(fixed.world.rewind(fixed.id, same));
  play(0.125f);
  expect_same();
  EXPECT_FALSE(shifted.world.shift_origin({1e12f, 0, 0}));
  expect_same();
}

}  // namespace
}  // namespace virga::test
