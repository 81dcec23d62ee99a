// The outline of a liquid, as polygons and triangles.
#include "virga/liquid/tracer.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <numbers>

namespace virga::liquid {
namespace {

constexpr float kSpacing = 0.02f;

double area_of(std::span<const Vec2> ring) {
  double twice = 0;
  for (std::size_t i = 1; i + 1 < ring.size(); ++i) {
    const auto x = [&](std::size_t k) { return double{ring[k].x} - ring[0].x; };
    const auto y = [&](std::size_t k) { return double{ring[k].y} - ring[0].y; };
    twice += x(i) * y(i + 1) - y(i) * x(i + 1);
  }
  return twice / 2;
}

/// In squares of the spacing. It also checks that the triangles fill the rings, with no cracks.
double checked_area(const Silhouette& shape) {
  std::map<std::array<float, 4>, int> sides;
  const auto count_sides = [&](std::span<const Vec2> ring, int sign) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec2 a = ring[i], b = ring[(i + 1) % ring.size()];
      sides[{a.x, a.y, b.x, b.y}] += sign;
      sides[{b.x, b.y, a.x, a.y}] -= sign;
    }
    return area_of(ring);
  };
  double rings = 0, triangles = 0;
  for (const Island& island : shape.islands) {
    EXPECT_GT(area_of(island.outer), 0);
    rings += count_sides(island.outer, 1);
    for (const auto hole : island.holes) {
      EXPECT_LT(area_of(hole), 0);
      rings += count_sides(hole, 1);
    }
  }
  for (std::size_t i = 0; i < shape.triangles.size(); i += 3) {
    triangles += std::abs(count_sides(shape.triangles.subspan(i, 3), -1));
  }
  EXPECT_EQ(std::ranges::count_if(sides, [](const auto& side) { return side.second != 0; }), 0);
  EXPECT_NEAR(triangles, rings, 1e-4 * rings);
  return rings / (kSpacing * kSpacing);
}

Liquid tank() {
  Liquid pool = *Liquid::create({.spacing = kSpacing});
  EXPECT_TRUE(pool.add_solid(Chain{{{0, 3}, {0, 0}, {1.5f, 0}, {1.5f, 3}}}));
  return pool;
}

TEST(Tracer, ADamBreakKeepsItsAreaAndComesToLieFlatAgainstItsWalls) {
  Liquid pool = tank();
  ASSERT_TRUE(pool.fill(Rectangle{.center = {0.3f, 0.4f}, .size = {0.6f, 0.8f}}));
  Tracer tracer;
  for (int i = 0; i < 6; ++i) {
    EXPECT_NEAR(checked_area(tracer.trace(pool)), 1200, 60) << i;
    ASSERT_TRUE(pool.advance(0.31));
  }
  ASSERT_TRUE(pool.advance(25));
  const Silhouette rest = tracer.trace(pool);
  EXPECT_NEAR(checked_area(rest), 1200, 24);
  ASSERT_EQ(rest.islands.size(), 1u);
  EXPECT_TRUE(rest.islands[0].holes.empty());
  for (const Vec2 p : rest.islands[0].outer) {
    const float to_wall = std::min({std::abs(p.x), std::abs(p.x - 1.5f), std::abs(p.y)});
    if (to_wall < 0.1f * kSpacing) continue;
    const bool in_corner = std::min(p.x, 1.5f - p.x) < 0.5f * kSpacing && p.y < 0.5f * kSpacing;
    EXPECT_TRUE(in_corner || std::abs(p.y - 0.32f) < 0.4f * kSpacing) << p.x << " " << p.y;
  }
}

TEST(Tracer, HolesBelongToTheirIslandsHoweverFarApart) {
  Liquid pool = *Liquid::create({.spacing = kSpacing});
  for (const float x : {0.0f, 300.0f}) {
    ASSERT_TRUE(pool.fill(Circle{{x, x}, 0.8f, 0.5f}));
    ASSERT_TRUE(pool.fill(Circle{{x, x}, 0.3f}));
  }
  Tracer tracer;
  const Silhouette shape = tracer.trace(pool);
  EXPECT_NEAR(checked_area(shape), pool.count(), 0.02 * pool.count());
  ASSERT_EQ(shape.islands.size(), 4u);
  for (const Island& island : shape.islands) {
    const bool is_ring = area_of(island.outer) > 1;
    ASSERT_EQ(island.holes.size(), is_ring ? 1u : 0u);
    if (!is_ring) continue;
    EXPECT_NEAR(area_of(island.holes[0]), -std::numbers::pi * 0.25, 0.02);
    EXPECT_NEAR(island.holes[0][0].x, island.outer[0].x, 1);
  }
}

TEST(Tracer, ALongBarIsOnePiece) {
  Liquid pool = *Liquid::create({.spacing = kSpacing});
  ASSERT_TRUE(pool.fill(Capsule{{-9, -8}, {9, 8}, 0.06f}));
  Tracer tracer;
  const Silhouette shape = tracer.trace(pool);
  EXPECT_EQ(shape.islands.size(), 1u);
  EXPECT_NEAR(checked_area(shape), pool.count(), 0.05 * pool.count());
}

TEST(Tracer, AThinStreamIsJoinedAndALoneDropKeepsItsArea) {
  Liquid pool = *Liquid::create({.spacing = kSpacing});
  Tracer tracer;
  EXPECT_TRUE(tracer.trace(pool).islands.empty());
  const Vec2 far{5, 0};
  ASSERT_TRUE(pool.add({&far, 1}));
  EXPECT_NEAR(checked_area(tracer.trace(pool)), 1, 0.3);
  // One particle wide at the tap, and nearly three spacings apart at the end.
  ASSERT_TRUE(pool.add_tap({.velocity = {0.3f, -1.5f}, .rate = 75}));
  ASSERT_TRUE(pool.advance(0.25));
  EXPECT_EQ(tracer.trace(pool).islands.size(), 2u);
}

TEST(Tracer, SubstancesShareOutThePoolAndAThinWallKeepsTwoLevels) {
  Liquid pool = tank();
  ASSERT_TRUE(pool.add_solid(Chain{{{1, 0}, {1, 3}}}));
  ASSERT_TRUE(pool.fill(Rectangle{.center = {0.75f, 0.1f}, .size = {1.5f, 0.2f}}));
  ASSERT_TRUE(
      pool.fill(Rectangle{.center = {0.5f, 0.35f}, .size = {1, 0.3f}}, {{SubstanceId::Oil}}));
  Tracer tracer;
  EXPECT_NEAR(checked_area(tracer.trace(pool, SubstanceId::Water)), 750, 15);
  const Silhouette oil = tracer.trace(pool, SubstanceId::Oil);
  EXPECT_NEAR(checked_area(oil), 750, 15);
  for (const Vec2 p : oil.triangles) ASSERT_LT(p.x, 1 + 0.1f * kSpacing);
  EXPECT_TRUE(tracer.trace(pool, SubstanceId::Sand).triangles.empty());
}

}  // namespace
}  // namespace virga::liquid
