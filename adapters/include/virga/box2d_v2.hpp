// Joins a liquid to a Box2D 2.4 world:
//
//   virga::box2d_v2::Link link(liquid, world);
//   link.step();  // each tick
//   world.Step(1 / 60.0f, 8, 3);
#pragma once

#include <box2d/box2d.h>

#include "virga/physics_link.hpp"

namespace virga::box2d_v2 {

struct Names {
  using World = b2World&;
  using Body = const b2Body*;
  using Shape = b2Fixture*;

  static std::unique_ptr<physics::Engine> engine(World world);
  static physics::Key key(Body body) { return physics::key_of(body); }
  static Shape shape(physics::Key key) { return physics::address_of<b2Fixture>(key); }
};

using Link = physics::Link<Names>;
using physics::Treatment;

}  // namespace virga::box2d_v2
