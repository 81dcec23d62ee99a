// The count comes from replacing this program's `operator new`.
#include <atomic>
#include <cstdlib>
#include <new>

#include "subjects.hpp"
#include "support/scene.hpp"
#include "virga/plain.hpp"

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

TEST(PlainFrame, ASteadyOneAllocatesNothing) {
  Scene scene(pool("") + sky("") + layer("rate = 60\nlife = 0.1\nintensity = 2") +
              layer("rate = 60\nlife = 0.1\nspeed = 1\nribbon = {}") +
              layer("rate = 60\nlife = 0.1\nmesh = { model = 'cube' }"));
  scene.play(0.2);
  plain::Builder builder({.space = plain::Space::Pixels, .cloud_pixels = 64});
  const auto build = [&] {
    for (const float x : {0.5f, 0.6f}) {
      EXPECT_EQ(
          must(builder.build(scene.world, Camera::flat({x, 0.4f}, 2, 1), {32, 32})).draws.size(),
          5u);
    }
  };
  build();
  build();
  const std::size_t before = allocations;
  ASSERT_GT(before, 0u);
  build();
  EXPECT_EQ(allocations, before);
}

}  // namespace
}  // namespace virga::test
