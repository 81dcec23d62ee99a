#pragma once

#include <gmock/gmock.h>

#include "virga/virga.h"

namespace virga::test {

/// A C world, and a check that shows its message.
class CWorld : public testing::Test {
 protected:
  void TearDown() override { virga_world_destroy(&world); }

  [[nodiscard]] testing::AssertionResult ok(virga_status status) const {
    if (status == VIRGA_OK) return testing::AssertionSuccess();
    return testing::AssertionFailure() << virga_last_error(world)->text;
  }

  virga_instance play(const char* text) {
    const virga_source source{text, "memory.toml", nullptr, 0};
    virga_instance instance{};
    EXPECT_TRUE(ok(virga_load_source(world, &source, &effect)));
    EXPECT_TRUE(ok(virga_play(world, effect, nullptr, &instance)));
    return instance;
  }

  virga_world* world = virga_world_create(nullptr);
  virga_effect effect{};
};

inline virga_shape rectangle(virga_vec2 center, virga_vec2 size) {
  virga_shape shape{};
  shape.type = VIRGA_RECTANGLE;
  shape.center = center;
  shape.size = size;
  return shape;
}

}  // namespace virga::test
