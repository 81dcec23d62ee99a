// Joins a liquid to a Box2D 3 world:
//
//   virga::box2d_v3::Link link(liquid, world);
//   link.step();  // each tick
//   b2World_Step(world, 1 / 60.0f, 4);
#pragma once

#include <box2d/box2d.h>

#include <bit>

#include "virga/physics_link.hpp"

namespace virga::box2d_v3 {

struct Names {
  using World = b2WorldId;
  using Body = b2BodyId;
  using Shape = b2ShapeId;

  static std::unique_ptr<physics::Engine> engine(World world);
  static physics::Key key(Body body) { return std::bit_cast<physics::Key>(body); }
  static Shape shape(physics::Key key) { return std::bit_cast<Shape>(key); }
};

using Link = physics::Link<Names>;
using physics::Treatment;

}  // namespace virga::box2d_v3
