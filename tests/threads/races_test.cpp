// Work that is large enough to be shared among threads, for ThreadSanitizer to watch.
#include <unistd.h>

#include <filesystem>
#include <thread>

#include "bake/bake.hpp"
#include "support/scene.hpp"
#include "virga/plain.hpp"

namespace virga::test {
namespace {

std::string large_effect() {
  const std::string keys = "rate = 6e5\nlife = 0.12\nspread = 70\nspeed = 3\nposition = [2, 0.1]\n";
  return "[[collider]]\nshape = { type = 'chain', points = [[0, 4], [0, 0], [4, 0], [4, 4]] }\n" +
         layer(keys + "sort = 'depth'") + layer(keys + "name = 'stepped'\nevents = 'collision'") +
         affector("force", "acceleration = [0, -90]") + affector("collide", "") +
         layer("parent = { layer = 'stepped', on = 'collision' }\nbursts = [{ count = 2 }]") + R"(
    [[layer]]
    type = 'clouds'
    [[layer]]
    type = 'liquid'
    spacing = 0.012
    fill = [{ shape = { type = 'box', center = [1, 0.5], size = [2, 1] }, velocity = [3, 0] },
            { shape = { type = 'box', center = [2.5, 0.5], size = 1 }, substance = 'paint' },
            { shape = { type = 'circle', center = [1, 1.3], radius = 0.3 }, substance = 'jelly' }]
    mask = [{ center = [3.5, 0.2], size = [1, 0.4] }])";
}

/// Counts the vertices of a few frames.
std::size_t triangles_of(const std::string& effect, Tasks* tasks) {
  Scene scene(effect, {.tasks = tasks});
  plain::Builder builder({.cloud_pixels = 20'000, .cloud_frames = 1});
  std::size_t vertices = 0;
  for (int frame = 0; frame < 4; ++frame) {
    must(scene.world.move(scene.id, {{0.01f * static_cast<float>(frame), 0, 0}}));
    must(scene.world.advance(0.04));
    vertices +=
        must(builder.build(scene.world, Camera::flat({2, 2}, 4, 1), {512, 512})).vertices.size();
  }
  return vertices;
}

TEST(Races, NoneInALargeFrame) {
  const auto pool = make_thread_pool(3);
  EXPECT_EQ(triangles_of(large_effect(), pool.get()), triangles_of(large_effect(), nullptr));
}

TEST(Races, NoneBetweenWorldsThatShareAPool) {
  const auto pool = make_thread_pool(2);
  const std::string effect = large_effect();
  std::size_t other = 0;
  std::thread second([&] { other = triangles_of(effect, pool.get()); });
  const std::size_t own = triangles_of(effect, pool.get());
  second.join();
  EXPECT_EQ(own, other);
}

TEST(Races, NoneWhileFramesAreEncodedOrABakeIsCancelled) {
  const Effect effect = must(parse_effect(layer("rate = 50\nspeed = 1\nspread = 90")));
  const std::filesystem::path folder =
      testing::TempDir() + "virga-races-" + std::to_string(getpid());
  std::filesystem::create_directory(folder);
  for (const std::string name : {"f%d.png", "sheet.png", "a.webp", "a.gif", "a.mp4"}) {
    bake::Job job{.output = folder / name, .width = 32, .height = 32, .to = 1};
    if (name == "sheet.png") job.sheet.emplace();
    int done = 0;
    std::atomic<bool> cancel = false;
    must(bake::run(effect, job, {[&](const bake::Progress& now) { done = now.done; }}));
    EXPECT_EQ(done, 30) << name;
    job.to = 20;
    EXPECT_FALSE(bake::run(effect, job,
                           {[&](const bake::Progress& now) { cancel = now.done > 4; }, &cancel}));
  }
  std::filesystem::remove_all(folder);
}

}  // namespace
}  // namespace virga::test
