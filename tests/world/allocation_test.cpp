// A steady frame allocates nothing.
#include "shelf.hpp"
#include "support/allocations.inl"
#include "surface/picture.hpp"
#include "virga/liquid/tracer.hpp"

namespace virga::test {
namespace {

TEST(Allocation, NoneInASteadyFrame) {
  Scene scene(gallery_file("campfire") + layer("rate = 60\nsort = 'depth'") +
              affector("force", "acceleration = '-position'"));
  const EffectId puff = must(
      scene.world.load(must(parse_effect(cue("puff", 0.1) + layer("bursts = [{ count = 9 }]")))));
  must(scene.world.set_budget(500));
  ASSERT_GT(allocations, 0u);
  const auto play = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      const auto phase = static_cast<float>(frame % 10);
      must(scene.world.move(scene.id, {{phase, 0, 0}}));
      must(scene.world.set(scene.id, "wind", phase / 10));
      must<InstanceId>(scene.world.play(puff));
      must(scene.world.advance(1.0 / 60));
      for (const Batch& batch : scene.world.draw_list(Camera::flat({}, 99, 1)).batches)
        scene.world.evaluate(batch);
      if (frame % 10 == 0)
        scene.world.draw_list(Camera::flat({}, 99, 1), {.order = Order::BackToFront});
    }
  };
  play(1200);
  const std::size_t before = allocations;
  play(600);
  EXPECT_EQ(allocations, before);
}

TEST(Allocation, NoneWhileACrowdMovesAndIsPlayed) {
  World world;
  const EffectId campfire = must(world.load(must(parse_effect(gallery_file("campfire")))));
  std::array<InstanceId, 40> ids{};
  for (InstanceId& id : ids) id = world.play(campfire);
  ASSERT_GT(allocations, 0u);
  const auto play = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      for (const InstanceId id : ids)
        must(world.move(id, {{static_cast<float>(frame % 10), 0, 0}}));
      const InstanceId brief = world.play(campfire);
      must(world.advance(1.0 / 20));
      world.draw_list(Camera::flat({}, 99, 1));
      must(world.remove(brief));
    }
  };
  play(400);
  const std::size_t before = allocations;
  play(400);
  EXPECT_EQ(allocations, before);
}

TEST(Allocation, NoneInASteadyFrameOfLiquid) {
  Scene scene(kTank + "[[collider]]\nposition = [0.5, 0.3]\nangle = '90 * time'\n" +
              box(0, 0, 0.4, 0.1) + liquid_layer() + kHalfFull +
              part("tap", "rate = '30 + sin(time)'\nposition = [0.5, 0.8]\nlifetime = 0.5") +
              part("drain", "shape = { type = 'polygon', points = [[5, 0], [6, 0], [6, 1]] }"));
  ASSERT_GT(allocations, 0u);
  const auto play = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      must(scene.world.advance(1.0 / 60));
      for (const Batch& batch : scene.world.draw_list(Camera::flat({}, 99, 1)).batches)
        scene.world.evaluate(batch);
    }
  };
  play(1200);
  const std::size_t before = allocations;
  play(240);
  EXPECT_EQ(allocations, before);
}

TEST(Allocation, NoneWhileASurfaceIsFound) {
  Scene scene(kTank + "[[collider]]\nposition = [0.5, 0.3]\nangle = '360 * time'\n" +
              box(0, 0, 0.4, 0.1) + liquid_layer() + kHalfFull +
              part("fill", box(0.5, 0.6, 1, 0.2) + "substance = 'oil'"));
  ASSERT_GT(allocations, 0u);
  surface::Picture picture;
  liquid::Tracer tracer;
  const auto play = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      must(scene.world.advance(1.0 / 60));
      const DrawList& list = scene.world.draw_list(Camera::flat({}, 4, 1));
      const Batch& batch = list.batches[0];
      ASSERT_TRUE(picture.update(batch, {list, *batch.liquid, {512, 512}}, 2048));
      ASSERT_FALSE(tracer.trace(*batch.liquid->source).triangles.empty());
    }
  };
  play(400);
  const std::size_t before = allocations;
  play(60);
  EXPECT_EQ(allocations, before);
}

TEST(Allocation, NoneWhileManyTapsPour) {
  auto drizzle = must(liquid::Liquid::create());
  for (int i = 0; i < 400; ++i) {
    must<liquid::TapId>(
        drizzle.add_tap({{static_cast<float>(i), 0}, {0, -3}, 60, {.lifetime = 0.05f}}));
  }
  ASSERT_GT(allocations, 0u);
  must(drizzle.advance(0.5));
  const std::size_t before = allocations;
  must(drizzle.advance(0.2));
  EXPECT_EQ(allocations, before);
}

/// Checks that each block comes back as it went out.
class Ledger final : public Allocator {
 public:
  void* allocate(std::size_t bytes, std::size_t alignment) override {
    auto* start = static_cast<std::size_t*>(std::aligned_alloc(64, (bytes + 127) / 64 * 64));
    start[0] = bytes;
    start[1] = alignment;
    held += bytes;
    return start + 64 / sizeof *start;
  }
  void release(void* block, std::size_t bytes, std::size_t alignment) override {
    auto* start = static_cast<std::size_t*>(block) - 64 / sizeof(std::size_t);
    if (start[0] == bytes && start[1] == alignment) held -= bytes;
    std::free(start);
  }

  std::atomic<std::size_t> held = 0;
};

TEST(Allocator, GivesAllThatGrowsWithLiquid) {
  const auto pool = make_thread_pool(2);
  const auto bypassing = [&](double spacing) {
    Ledger ledger;
    std::size_t bytes = 0;
    {
      Scene scene(kTank + liquid_layer("spacing = " + std::to_string(spacing)) + kHalfFull +
                      part("fill", "time = 0.02\nsubstance = 'jelly'\n" + box(0.5, 1, 0.3, 0.3)) +
                      part("tap", "rate = 300\nposition = [0.5, 2]\nlifetime = 0.05"),
                  {.tasks = pool.get(), .allocator = &ledger});
      const std::size_t before = allocated_bytes;
      must(scene.world.seek(scene.id, 0.1));
      must(scene.world.advance(0.01));
      scene.world.evaluate(scene.world.draw_list(Camera::flat({}, 99, 1)).batches[0]);
      bytes = allocated_bytes - before;
      EXPECT_GT(ledger.held, must(scene.world.liquid(scene.id))->statistics().bytes);
    }
    EXPECT_EQ(ledger.held, 0u);
    return bytes;
  };
  // A hundred times the particles.
  EXPECT_LE(bypassing(0.005), bypassing(0.05));
}

}  // namespace
}  // namespace virga::test
