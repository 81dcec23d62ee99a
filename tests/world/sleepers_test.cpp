// Instances that sleep in a crowd show and do just what those that are kept awake do.
#include <random>

#include "support/scene.hpp"
#include "world/state.hpp"

namespace virga::test {
namespace {

/// Two worlds that are told the same. The second draws one instance at a time, so none sleeps.
class Twins {
 public:
  explicit Twins(const std::string& toml, std::size_t count = 24) : ids(count) {
    both([&](World& world) { effect = must(world.load(must(parse_effect(toml)))); });
    for (std::size_t i = 0; i < count; ++i) play(i);
  }

  template <class Call>
  void both(const Call& call) {
    for (World* world : {&crowded, &single}) call(*world);
  }

  void play(std::size_t i) {
    both([&](World& world) { ids[i] = world.play(effect, {.position = place(i).position}); });
    order_.push_back(ids[i]);
  }

  /// Some never move, some rest now and then, and some begin to turn and to grow.
  [[nodiscard]] Transform place(std::size_t i) const {
    const auto own = static_cast<float>(i);
    const int moves = i % 6 == 0 ? 0 : i % 6 == 1 ? std::clamp(frame, 30, 70) + frame / 200 : frame;
    const float angle = static_cast<float>(moves) / (40 + own) + own;
    return {{(1 + own / 8) * std::cos(angle), 2 * std::sin(angle), 0},
            Quat::about_z(i % 6 == 2 && frame > 90 ? 50 * angle : 0),
            i % 6 == 3 && frame > 120 ? 1.5f + std::sin(angle) : 1};
  }

  void step(double seconds) {
    ++frame;
    both([&](World& world) {
      for (std::size_t i = 0; i < ids.size(); ++i) (void)world.move(ids[i], place(i));
      must(world.advance(seconds));
    });
    for (const InstanceId id : ids) (void)single.set_order(id, 0);
    slept += crowded.state().effects.find(effect)->crowd.sleepers();
  }

  /// The largest difference in what they draw. It wakes none.
  double gap(const Camera& camera, std::uint32_t mask = 1) {
    std::map<std::uint32_t, std::vector<float>> all, each;
    gather(crowded, camera, {.mask = mask}, all);
    for (const InstanceId& id : order_) gather(single, camera, {mask, std::span(&id, 1)}, each);
    double most = all.size() == each.size() ? 0 : INFINITY;
    for (const auto& [index, numbers] : all) {
      if (numbers.size() != each[index].size()) return INFINITY;
      for (std::size_t i = 0; i < numbers.size(); ++i) {
        const double apart = std::abs(numbers[i] - each[index][i]);
        if (!(apart <= most)) most = apart;
      }
      compared += numbers.size();
    }
    return most;
  }

  /// This wakes it.
  void expect_same(std::size_t i) {
    const auto time = single.time(ids[i]);
    ASSERT_EQ(bool{crowded.time(ids[i])}, bool{time});
    if (!time) return;
    EXPECT_EQ(*crowded.time(ids[i]), *time);
    EXPECT_EQ(difference(must(crowded.read(ids[i])), must(single.read(ids[i]))), 0) << i;
    const Box box = must(crowded.bounds(ids[i])), other = must(single.bounds(ids[i]));
    EXPECT_TRUE(box.min == other.min && box.max == other.max) << i;
  }

  World crowded, single;
  EffectId effect;
  std::vector<InstanceId> ids;
  int frame = 0;
  std::size_t slept = 0, compared = 0;

 private:
  static void gather(World& world, const Camera& camera, const Selection& selection,
                     std::map<std::uint32_t, std::vector<float>>& into) {
    for (const Batch& batch : world.draw_list(camera, selection).batches) {
      const Sprites& sprites = world.evaluate(batch);
      for (std::size_t i = 0; i < sprites.count; ++i) {
        const auto alpha = static_cast<float>(sprites.get<std::uint32_t>(Sprites::Rgba, i) >> 24);
        into[batch.layer].insert(
            into[batch.layer].end(),
            {sprites.get(Sprites::X, i), sprites.get(Sprites::Y, i), sprites.get(Sprites::Width, i),
             alpha, std::sin(sprites.get(Sprites::Rotation, i) * 0.01745329f)});
      }
    }
  }

  std::vector<InstanceId> order_;
};

const Camera kWholeCrowd = Camera::flat({}, 100, 1);

std::string drizzle(const std::string& keys = "rate = 11.3") {
  return layer("dimensions = 2\nlife = { min = 0.3, max = 0.5 }\nspread = 40\nspeed = 1\n" + keys);
}

std::string windy(const std::string& layers) {
  return "[params]\nwind = 0.5\n" + layers + affector("force", "acceleration = ['wind', 1]");
}

/// What a host may do to one instance, or to all.
void meddle(Twins& twins, std::mt19937& random, const std::string& toml) {
  const std::size_t i = random() % twins.ids.size(), what = random() % 14;
  const InstanceId id = twins.ids[i];
  const bool flag = random() % 2 == 0;
  const auto amount = static_cast<float>(random() % 100) / 50;
  if (what == 0) return twins.expect_same(i);
  if (what == 1 || !twins.single.time(id)) {
    twins.both([&](World& world) { (void)world.remove(id); });
    return twins.play(i);
  }
  twins.both([&](World& world) {
    if (what == 2) must(world.set(id, "wind", amount));
    if (what == 3) must(world.stop(id));
    if (what == 4) must(world.burst(id, 3));
    if (what == 5) must(world.seek(id, 10 * amount));
    if (what == 6) must(world.set_paused(id, flag));
    if (what == 7) must(world.set_time_scale(id, flag ? 1 : amount));
    if (what == 8) must(world.teleport(id, {{amount, 1, 0}}));
    if (what == 9) must(world.set_tint(id, {1, 1, 1, amount / 2}));
    if (what == 10) must(world.set_mask(id, flag ? 2 : 3));
    if (what == 11) must(world.rewind(id, must(world.checkpoint(id))));
    if (what == 12 && flag) must(world.shift_origin({amount / 8, 0, 0}));
    if (what == 13 && amount > 1.5f) {
      must(world.reload(twins.effect, must(parse_effect(toml + (flag ? drizzle() : "")))));
    }
  });
}

TEST(Sleepers, AreTheSameThroughAllThatAHostDoes) {
  std::mt19937 random(7);
  for (const std::string& toml : {
           windy(drizzle() + layer("rate = 5.1\nlife = 0.9")),
           windy(drizzle("rate = 11.3\nspace = 'local'")),
           windy(drizzle("rate_per_distance = 20\nspace = 'local'")),
           windy(drizzle("rate = 90\nquota = 5")),
           windy(drizzle("rate = 11.3\nprewarm = 1\ninherit_velocity = 0.5")),
           windy(drizzle("rate = 11.3\nsize = '2 + sin(40 * time + wind)'")),
           windy(drizzle("rate = 11.3\nstop = 1.01\nrepeat = 2.2")),
           windy(layer("bursts = [{ count = 4 }]\nlife = 2\nrate_per_distance = 0.9")),
       }) {
    SCOPED_TRACE(toml);
    Twins twins(toml);
    while (twins.frame < 300) {
      if (twins.frame % 4 == 0 && twins.frame > 20) meddle(twins, random, toml);
      // Frames that are no whole number of ticks, of changing lengths, and of none.
      twins.step(twins.frame % 50 == 49 ? 0
                 : twins.frame < 150    ? 1 / 60.0f
                                        : 1 / (91.0 + random() % 9));
      for (const InstanceId id : twins.ids) {
        ASSERT_EQ(twins.crowded.finished(id), twins.single.finished(id)) << twins.frame;
      }
      if (twins.frame % 3 == 0) {
        ASSERT_LT(twins.gap(kWholeCrowd), 2e-4) << twins.frame;
      }
    }
    for (std::size_t i = 0; i < twins.ids.size(); ++i) twins.expect_same(i);
    EXPECT_GT(twins.slept, 300u);
    EXPECT_GT(twins.compared, 10'000u);
  }
}

TEST(Sleepers, AreCulledAndMaskedAlike) {
  Twins twins(windy(drizzle() + drizzle("rate = 7.7\nname = 'own'")));
  twins.both([&](World& world) { must(world.set_mask(twins.effect, "own", 4)); });
  while (twins.frame < 160) {
    twins.step(1 / 60.0);
    const Camera corner = Camera::flat({3, 1}, 1, 1);
    ASSERT_LT(twins.gap(corner, twins.frame % 2 == 0 ? 1 : 4), 1e-4) << twins.frame;
  }
  EXPECT_GT(twins.slept, 140 * twins.ids.size());
  const std::size_t few = std::exchange(twins.compared, 0) / 160;
  ASSERT_LT(twins.gap(kWholeCrowd), 1e-4);
  EXPECT_GT(few, 0u);
  EXPECT_LT(few, twins.compared / 2);
}

TEST(Sleepers, WakeAfterLongSleepsAndLeapsOfTime) {
  Twins twins(windy(drizzle()), 90);
  for (const double seconds : {1 / 30.0, 7.0, 1 / 240.0, 1e-9, 1000.0, 1 / 30.0}) {
    for (int i = 0; i < 25; ++i) twins.step(seconds);
    if (seconds < 1) {
      EXPECT_LT(twins.gap(kWholeCrowd), 2e-4) << seconds;
    }
    twins.expect_same(static_cast<std::size_t>(twins.frame / 25));
  }
  twins.both([&](World& world) {
    for (std::size_t i = 8; i < twins.ids.size(); ++i) must(world.remove(twins.ids[i]));
  });
  twins.slept = 0;
  for (int i = 0; i < 40; ++i) twins.step(1 / 30.0);
  EXPECT_GT(twins.slept, 100u);
  EXPECT_LT(twins.gap(kWholeCrowd), 1e-4);
}

TEST(Sleepers, RememberNoPlaceFromBeforeTheirSleep) {
  Twins twins(layer("rate = 10.3\nlife = 0.5"));
  while (twins.frame < 200) twins.step(1 / 60.0);
  const Effect longer = must(parse_effect(layer("rate = 10.3\nlife = 1.5")));
  twins.both([&](World& world) { must(world.reload(twins.effect, longer)); });
  EXPECT_GT(twins.slept, 100 * twins.ids.size());
  for (std::size_t i = 0; i < twins.ids.size(); ++i) twins.expect_same(i);
}

TEST(Sleepers, FollowTheBudget) {
  Twins twins(windy(drizzle("rate = 61.7")));
  for (const std::uint64_t budget : {10'000, 300, 10'000}) {
    twins.both([&](World& world) { must(world.set_budget(budget)); });
    twins.slept = 0;
    for (int i = 0; i < 120; ++i) twins.step(1 / 30.0);
    EXPECT_LT(twins.gap(kWholeCrowd), 1e-4) << budget;
    EXPECT_GT(twins.slept, 50 * twins.ids.size()) << budget;
  }
}

}  // namespace
}  // namespace virga::test
