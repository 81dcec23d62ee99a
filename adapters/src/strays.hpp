// The bodies that a link finds in a liquid, and has yet to match with the engine's.
#pragma once

#include <map>

#include "virga/physics_link.hpp"

namespace virga::physics {

class Strays {
 public:
  /// `shapes` is the sum of its solids' stamps.
  void add(liquid::BodyId body, std::uint64_t shapes, Vec2 position);
  /// Takes out the nearest with these shapes. Null if there is none.
  liquid::BodyId claim(std::uint64_t shapes, Vec2 position);
  /// Takes out all the rest.
  void release(std::vector<liquid::BodyId>& bodies);

 private:
  struct Stray {
    liquid::BodyId body;
    Vec2 position;
  };

  /// By shapes, and then by how far each stands along one line.
  std::multimap<std::pair<std::uint64_t, double>, Stray> strays_;
};

}  // namespace virga::physics
