// Joins a liquid to a Chipmunk 7 space:
//
//   virga::chipmunk::Link link(liquid, space);
//   link.step();  // each tick
//   cpSpaceStep(space, 1 / 60.0);
#pragma once

#include <chipmunk/chipmunk.h>

#include "virga/physics_link.hpp"

namespace virga::chipmunk {

struct Names {
  using World = cpSpace*;
  using Body = const cpBody*;
  using Shape = cpShape*;

  static std::unique_ptr<physics::Engine> engine(World space);
  static physics::Key key(Body body) { return physics::key_of(body); }
  static Shape shape(physics::Key key) { return physics::address_of<cpShape>(key); }
};

using Link = physics::Link<Names>;
using physics::Treatment;

}  // namespace virga::chipmunk
