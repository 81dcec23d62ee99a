#include "subjects.hpp"
#include "support/allocations.inl"
#include "support/scene.hpp"
#include "virga/plain.hpp"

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
