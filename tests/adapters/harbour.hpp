// A liquid and a game that are linked, and what the tests measure in them.
#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "game.hpp"

namespace virga::test {

inline constexpr float kSpacing = 0.04f;
inline constexpr float kTick = 1 / 60.0f;

inline liquid::Polygon block(float left, float bottom, float right, float top) {
  return {{{left, bottom}, {right, bottom}, {right, top}, {left, top}}};
}
inline liquid::Polygon block(Vec2 size) {
  return block(-size.x / 2, -size.y / 2, size.x / 2, size.y / 2);
}

inline Vec2 to_world(const liquid::Pose& pose, Vec2 p) {
  const float c = std::cos(pose.angle / kRadian), s = std::sin(pose.angle / kRadian);
  return {pose.position.x + c * p.x - s * p.y, pose.position.y + s * p.x + c * p.y};
}

inline liquid::Polygon to_world(const liquid::Pose& pose, liquid::Polygon polygon) {
  for (Vec2& point : polygon.points) point = to_world(pose, point);
  return polygon;
}

inline float speed(Vec2 v) { return std::hypot(v.x, v.y); }

struct Harbour {
  explicit Harbour(const physics::LinkDef<int>& def = {}, float spacing = kSpacing)
      : liquid(*liquid::Liquid::create({.spacing = spacing})),
        game(Game::create({0, -10 / def.scale})),
        link(&game->link(liquid, def)) {}

  int add(int body, const liquid::Shape& shape, float density = 0) const {
    return game->add_shape(body, shape, density, false);
  }
  [[nodiscard]] int add_crate(Vec2 at, Vec2 size, float density) const {
    const int body = game->add_body(Type::Dynamic, {at});
    add(body, block(size), density);
    return body;
  }
  /// An open tank with its floor from the origin along x, as the ground's shapes 0 to 2.
  void add_tank(float width, float wall = 0.5f) const {
    add(0, block(-wall, -wall, width + wall, 0));
    add(0, block(-wall, 0, 0, 16 * wall));
    add(0, block(width, 0, width + wall, 16 * wall));
  }
  /// Fills the tank round what is in it.
  void flood(float width, float depth) {
    ASSERT_TRUE(link->push());
    ASSERT_TRUE(liquid.fill(liquid::Rectangle{{width / 2, depth / 2}, {width, depth}}));
  }

  void tick() const {
    const Status status = link->step();
    ASSERT_TRUE(status) << status.error().message;
    game->step(kTick);
  }
  void run(int ticks) const {
    for (int i = 0; i < ticks; ++i) tick();
  }
  /// The mean of `value()` over so many more ticks.
  double mean(int ticks, const auto& value) const {
    double sum = 0;
    for (int i = 0; i < ticks; ++i) {
      tick();
      sum += value();
    }
    return sum / ticks;
  }

  [[nodiscard]] liquid::Pose pose(int body) const { return game->motion(body).pose; }
  [[nodiscard]] float area() const { return liquid.measure()->area; }
  [[nodiscard]] std::uint32_t count(const liquid::Selection& which) const {
    return liquid.measure(which)->count;
  }
  [[nodiscard]] float top_speed() const {
    float top = 0;
    for (const Vec2 velocity : liquid.velocities()) top = std::max(top, speed(velocity));
    return top;
  }

  liquid::Liquid liquid;
  std::unique_ptr<Game> game;
  physics::KeyedLink* link;
};

/// The part of a box that is under water, were `area` of it to lie level round the box in a tank.
inline double submerged(const liquid::Pose& pose, Vec2 size, float area, float width) {
  constexpr int kRows = 64, kColumns = 8;
  std::vector<float> heights;
  for (int row = 0; row < kRows; ++row) {
    for (int column = 0; column < kColumns; ++column) {
      const Vec2 local{size.x * ((column + 0.5f) / kColumns - 0.5f),
                       size.y * ((row + 0.5f) / kRows - 0.5f)};
      heights.push_back(to_world(pose, local).y);
    }
  }
  std::ranges::sort(heights);
  double part = 0;
  for (const float height : heights) {
    if (height > (area + part * size.x * size.y) / width) break;
    part += 1.0 / (kRows * kColumns);
  }
  return part;
}

}  // namespace virga::test
