// A scene's tank and crates. Box2D 2.4 and LiquidFun share this much of their API, so it is
// written once for both.
#pragma once

#include "liquid_scene.hpp"

namespace virga::bench {

template <class BodyDef, class Polygon>
void add_tank_and_crates(auto& world, const LiquidScene& scene) {
  constexpr float kMiddle = kTankSide / 2, kHalf = kWallThickness / 2;
  BodyDef def;
  Polygon box;
  auto* tank = world.CreateBody(&def);
  for (const float place : {-kHalf, kTankSide + kHalf}) {
    box.SetAsBox(kMiddle + kWallThickness, kHalf, {kMiddle, place}, 0);
    tank->CreateFixture(&box, 0);
    box.SetAsBox(kHalf, kMiddle + kWallThickness, {place, kMiddle}, 0);
    tank->CreateFixture(&box, 0);
  }
  def.type = decltype(def.type)::b2_dynamicBody;
  box.SetAsBox(kCrateSide / 2, kCrateSide / 2);
  for (const Spot spot : scene.crates) {
    def.position.Set(spot.x, spot.y);
    world.CreateBody(&def)->CreateFixture(&box, kCrateDensity);
  }
}

}  // namespace virga::bench
