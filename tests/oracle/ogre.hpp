// Ogre's own particle system, with no window. Only ogre.cpp sees its headers, which are slow.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "virga/world.hpp"

namespace virga::oracle {

/// Only one can exist at a time.
class Player {
 public:
  /// Images are looked for in `folder`.
  Player(const std::string& script, const std::string& folder);
  ~Player();

  /// Plays a system at 60 Hz. Gives the position, age, size and colour of its visible particles at
  /// the end of each of `frames`, which rise.
  std::vector<std::vector<Particle>> play(const std::string& name, const std::vector<int>& frames,
                                          unsigned seed);

 private:
  struct Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace virga::oracle
