// A steady frame allocates nothing. The count comes from replacing this program's `operator new`.
#include <atomic>
#include <cstdlib>
#include <new>

#include "support/tank.hpp"
#include "surface/picture.hpp"
#include "virga/liquid/tracer.hpp"

namespace {
std::atomic<std::size_t> allocations;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size);
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace virga::test {
namespace {

TEST(Allocation, NoneInASteadyFrame) {
  Scene scene(gallery_file("campfire") + layer("rate = 60\nsort = 'depth'") +
              affector("force", "acceleration = '-position'"));
  const EffectId puff =
      must(scene.world.load(must(parse_effect(layer("bursts = [{ count = 9 }]")))));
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
    }
  };
  play(1200);
  const std::size_t before = allocations;
  play(600);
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

}  // namespace
}  // namespace virga::test
