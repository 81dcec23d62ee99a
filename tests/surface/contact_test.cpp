// Where a liquid's outline meets solids, and how it holds together.
#include <gtest/gtest.h>

#include <cmath>

#include "virga/liquid/tracer.hpp"

namespace virga::liquid {
namespace {

constexpr float kGap = 0.04f;

bool covers(const Silhouette& shape, Vec2 p) {
  for (std::size_t i = 0; i < shape.triangles.size(); i += 3) {
    int sides = 0;
    for (std::size_t k = 0; k < 3; ++k) {
      const Vec2 a = shape.triangles[i + k], b = shape.triangles[i + (k + 1) % 3];
      sides += (b.x - a.x) * (p.y - a.y) > (b.y - a.y) * (p.x - a.x) ? 1 : -1;
    }
    if (std::abs(sides) == 3) return true;
  }
  return false;
}

TEST(Contact, LiquidTouchesABallAllRoundWhereverItLies) {
  Tracer tracer;
  for (int place = 0; place < 8; ++place) {
    const Vec2 center{0.013f * static_cast<float>(place), 0.007f * static_cast<float>(place)};
    Liquid pool = *Liquid::create({.spacing = kGap});
    ASSERT_TRUE(pool.add_solid(Circle{center, 0.15f}));
    ASSERT_TRUE(pool.fill(Rectangle{.size = {1, 1}}));
    const Silhouette shape = tracer.trace(pool);
    for (int turn = 0; turn < 60; ++turn) {
      const float angle = 0.105f * static_cast<float>(turn), radius = 0.15f + 0.15f * kGap;
      EXPECT_TRUE(
          covers(shape, {center.x + radius * std::cos(angle), center.y + radius * std::sin(angle)}))
          << place << " " << turn;
    }
  }
}

TEST(Contact, AFilmStaysInItsBoxAndAPoolReachesTheTipOfAVee) {
  Tracer tracer;
  Liquid film = *Liquid::create({.spacing = kGap});
  ASSERT_TRUE(film.add_solid(Chain{{{0, 1}, {0, 0}, {1, 0}, {1, 1}}}));
  ASSERT_TRUE(film.fill(Rectangle{.center = {0.5f, kGap / 2}, .size = {1, kGap}}));
  ASSERT_TRUE(film.advance(2));
  const Silhouette thin = tracer.trace(film);
  EXPECT_TRUE(covers(thin, {0.5f, kGap / 2}));
  for (const Vec2 p : thin.triangles) EXPECT_GT(p.y, -0.1f * kGap) << p.x;

  Liquid vee = *Liquid::create({.spacing = kGap});
  ASSERT_TRUE(vee.add_solid(Chain{{{-0.45f, 1}, {0, 0}, {0.45f, 1}}}));
  ASSERT_TRUE(vee.fill(Polygon{{{-0.27f, 0.6f}, {0, 0}, {0.27f, 0.6f}}}));
  ASSERT_TRUE(vee.advance(2));
  EXPECT_TRUE(covers(tracer.trace(vee), {0.001f, 0.9f * kGap}));
}

TEST(Contact, AStreamOneParticleWideStaysJoinedAsItSpeedsUp) {
  Liquid pool = *Liquid::create({.spacing = 0.025f});
  ASSERT_TRUE(pool.add_tap({.velocity = {0, -1.5f}, .rate = 60}));
  ASSERT_TRUE(pool.advance(0.4));
  EXPECT_EQ(Tracer().trace(pool).islands.size(), 1u);
}

TEST(Contact, AGapOfAFewParticlesIsNoHoleButABubbleIs) {
  Tracer tracer;
  for (const auto& [radius, holes] : {std::pair(1.7f, 0u), std::pair(5.0f, 1u)}) {
    Liquid pool = *Liquid::create({.spacing = kGap});
    ASSERT_TRUE(pool.fill(Circle{{}, 0.6f, radius * kGap}));
    EXPECT_EQ(tracer.trace(pool).islands[0].holes.size(), holes);
  }
}

}  // namespace
}  // namespace virga::liquid
