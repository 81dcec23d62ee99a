#include "virga/liquid.hpp"

#include "c/support.hpp"

namespace virga::test {
namespace {

constexpr std::array<virga_vec2, 4> kTank{{{0, 2}, {0, 0}, {2, 0}, {2, 2}}};

class CLiquid : public CWorld {
 protected:
  /// 2 m by 0.5 m of water.
  void SetUp() override {
    virga_liquid_def def = virga_default_liquid_def();
    def.spacing = 0.05f;
    ASSERT_TRUE(ok(virga_liquid_create(world, &def, &pool)));
    virga_shape walls{};
    walls.type = VIRGA_CHAIN;
    walls.points = kTank.data();
    walls.point_count = kTank.size();
    const virga_shape water = rectangle({1, 0.25f}, {2, 0.5f});
    ASSERT_TRUE(ok(virga_liquid_add_solid(world, pool, &walls, nullptr, &tank)));
    ASSERT_TRUE(ok(virga_liquid_fill(world, pool, &water, nullptr, nullptr)));
  }

  std::uint64_t hash() {
    std::uint64_t value = 0;
    EXPECT_TRUE(ok(virga_liquid_hash(world, pool, &value)));
    return value;
  }

  virga_liquid pool{};
  virga_solid tank{};
};

TEST_F(CLiquid, GivesTheBitsThatCppGives) {
  const virga_color red{1, 0, 0, 1};
  const virga_tap_def tap{{1, 1.5f}, {1, -1}, 100, {VIRGA_OIL, &red, 0, {}, 0}};
  const virga_pump_def pump{rectangle({1, 0.2f}, {1, 0.2f}), {5, 0}, 0, 1 << VIRGA_OIL};
  const virga_shape left = rectangle({0.3f, 0.3f}, {0.4f, 0.4f});
  const virga_which which{&left, nullptr, nullptr, 0, 0, 0};
  ASSERT_TRUE(ok(virga_liquid_add_tap(world, pool, &tap, nullptr)));
  ASSERT_TRUE(ok(virga_liquid_add_pump(world, pool, &pump, nullptr)));
  ASSERT_TRUE(ok(virga_liquid_set_velocity(world, pool, &which, {0, 2}, nullptr)));
  ASSERT_TRUE(ok(virga_liquid_advance(world, pool, 0.7)));

  using namespace liquid;
  Liquid twin = *Liquid::create({.spacing = 0.05f});
  ASSERT_TRUE(twin.add_solid(Chain{{{0, 2}, {0, 0}, {2, 0}, {2, 2}}}));
  ASSERT_TRUE(twin.fill(Rectangle{{1, 0.25f}, {2, 0.5f}}));
  ASSERT_TRUE(twin.add_tap({{1, 1.5f}, {1, -1}, 100, {SubstanceId::Oil, Color{1, 0, 0, 1}}}));
  ASSERT_TRUE(
      twin.add_pump({Rectangle{{1, 0.2f}, {1, 0.2f}}, {5, 0}, 0, ~Substances(SubstanceId::Oil)}));
  ASSERT_TRUE(twin.set_velocity(Rectangle{{0.3f, 0.3f}, {0.4f, 0.4f}}, {0, 2}));
  twin.advance(0.7);
  EXPECT_EQ(hash(), twin.hash());

  const char* bytes = nullptr;
  std::size_t size = 0;
  ASSERT_TRUE(ok(virga_liquid_save(world, pool, &bytes, &size)));
  const std::string saved(bytes, size);
  ASSERT_TRUE(ok(virga_liquid_step(world, pool)));
  ASSERT_NE(hash(), twin.hash());
  ASSERT_TRUE(ok(virga_liquid_restore(world, pool, saved.data(), saved.size())));
  EXPECT_EQ(hash(), twin.hash());
}

TEST_F(CLiquid, AnEmptyFindingSelectsNothing) {
  const virga_shape air = rectangle({1, 5}, {1, 1});
  const virga_which there{&air, nullptr, nullptr, 0, 0, 0};
  virga_which found{};
  ASSERT_TRUE(ok(virga_liquid_find(world, pool, &there, &found.ids, &found.id_count)));
  std::uint32_t removed = 1;
  ASSERT_TRUE(ok(virga_liquid_remove(world, pool, &found, &removed)));
  EXPECT_EQ(removed, 0);
  ASSERT_TRUE(ok(virga_liquid_remove(world, pool, nullptr, &removed)));
  EXPECT_EQ(removed, 400);
}

TEST_F(CLiquid, HandlesGoStaleWithWhatTheyName) {
  ASSERT_TRUE(ok(virga_liquid_remove_solid(world, pool, tank)));
  EXPECT_EQ(virga_liquid_remove_solid(world, pool, tank), VIRGA_STALE);
  EXPECT_EQ(virga_liquid_remove_tap(world, pool, {}), VIRGA_STALE);
  virga_link link{};
  ASSERT_TRUE(ok(virga_link_create(world, pool, 1, 1, &link)));
  ASSERT_TRUE(ok(virga_liquid_destroy(world, pool)));
  EXPECT_EQ(virga_liquid_step(world, pool), VIRGA_STALE);
  EXPECT_EQ(virga_link_pull(world, link, nullptr, nullptr), VIRGA_STALE);
  EXPECT_TRUE(ok(virga_link_destroy(world, link)));

  const virga_instance instance = play("[[layer]]\ntype = 'liquid'");
  virga_liquid again{};
  ASSERT_TRUE(ok(virga_liquid_of(world, instance, nullptr, &pool)));
  ASSERT_TRUE(ok(virga_liquid_of(world, instance, nullptr, &again)));
  EXPECT_EQ(std::pair(pool.index, pool.generation), std::pair(again.index, again.generation));
  EXPECT_EQ(virga_liquid_destroy(world, pool), VIRGA_INVALID);
  ASSERT_TRUE(ok(virga_remove(world, instance)));
  EXPECT_EQ(virga_liquid_step(world, pool), VIRGA_STALE);
}

// The engine here is Euler's method, for one body that cannot turn.
TEST_F(CLiquid, ALinkedRaftFloatsAsArchimedesSays) {
  virga_link link{};
  ASSERT_TRUE(ok(virga_link_create(world, pool, 1, 1, &link)));
  const std::array<virga_vec2, 4> corners{
      {{-0.4f, -0.1f}, {0.4f, -0.1f}, {0.4f, 0.1f}, {-0.4f, 0.1f}}};
  const virga_link_shape hull{7, corners.data(), 4, 0, false, 0, false, 0};
  virga_link_body raft{9, {1, 0.62f}, 0, {}, 0, {0.08f, 0, {}}, &hull, 1};
  float mean = 0;
  for (int tick = 0; tick < 360; ++tick) {
    const virga_link_force* forces = nullptr;
    std::size_t count = 0;
    ASSERT_TRUE(ok(virga_link_push(world, link, &raft, 1)));
    ASSERT_TRUE(ok(virga_liquid_step(world, pool)));
    ASSERT_TRUE(ok(virga_link_pull(world, link, &forces, &count)));
    raft.velocity.y += ((count > 0 ? forces[0].force.y / raft.mass.mass : 0) - 10) / 60;
    raft.position.y += raft.velocity.y / 60;
    if (tick >= 240) mean += raft.position.y / 120;
  }
  // Half under, in a pool that its 0.08 square metres have raised.
  EXPECT_NEAR(mean, 0.5 + 0.08 / 2, 0.02);
  const std::array twice{raft, raft};
  EXPECT_EQ(virga_link_push(world, link, twice.data(), 2), VIRGA_INVALID);
}

}  // namespace
}  // namespace virga::test
