// The CPU's result has the same bits on every instruction set and thread count.
#include <hwy/targets.h>

#include "support/dice.hpp"

namespace virga::test {
namespace {

std::uint64_t hash_of_frame(World& world, std::uint64_t hash) {
  for (const Batch& batch : world.draw_list(Camera::flat({}, 1e4, 1)).batches) {
    const Sprites& sprites = world.evaluate(batch);
    for (const Sprites::Column& field : sprites.fields) {
      if (field.words == nullptr) continue;
      hash = hash_with(hash, {reinterpret_cast<const char*>(field.words), 4 * sprites.count});
    }
  }
  return hash;
}

std::uint64_t hash_of_random_play() {
  std::uint64_t hash = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Dice dice(seed);
    Scene scene(random_effect(dice, false));
    for (int frame = 0; frame < 40; ++frame) random_frame(dice, scene);
    hash = hash_of_frame(scene.world, hash);
  }
  return hash;
}

/// Enough particles for several threads, in closed form and stepped.
std::uint64_t hash_of_crowd(int threads) {
  const std::string keys = "rate = 1e6\nlife = { min = 0.05, max = 0.12 }\nspread = 70\nspeed = 3";
  const auto pool = make_thread_pool(threads);
  Scene scene(layer(keys) + layer(keys) + affector("force", "acceleration = '-position'"),
              {.tasks = pool.get()});
  must(scene.world.seek(scene.id, 0.11));
  must(scene.world.move(scene.id, {{1, 2, 3}}));
  must(scene.world.advance(0.01));
  return hash_of_frame(scene.world, 0);
}

TEST(Determinism, OneHashOnEveryTargetAndThreadCount) {
  const std::uint64_t play = hash_of_random_play();
  const std::uint64_t crowd = hash_of_crowd(1);
  int threads = 1;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(hash_of_random_play(), play) << hwy::TargetName(target);
    EXPECT_EQ(hash_of_crowd(++threads), crowd) << hwy::TargetName(target) << " on " << threads;
    hwy::SetSupportedTargetsForTest(0);
  }
}

// The same seed must give the same particles with every compiler, and in every release.
TEST(Determinism, TheHashIsThatOfEveryBuild) {
  Scene scene(
      gallery_file("campfire") +
      layer("rate = 300\nquota = 99\nlife = { min = 0.1, max = 1 }\nspread = 60\nspeed = 2") +
      affector("force", "acceleration = '-3 * normalize(position)'") +
      affector("wander", "strength = 1"));
  scene.play(2);
  must(scene.world.set(scene.id, "wind", -1.5f));
  must(scene.world.move(scene.id, {{1, 2, 3}, Quat::about({1, 1, 0}, 40), 1.5f}));
  scene.play(0.5, 50);
  EXPECT_EQ(hash_of_frame(scene.world, 0), 17264447093085447739u);
}

}  // namespace
}  // namespace virga::test
