// Effects that can be made at any size, each along one line of growth.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "meters.hpp"

namespace virga::bench {

struct Growth {
  std::string name{};
  int usual = 0;
  /// The effect's text. The files that it names are written into the scratch folder.
  std::function<std::string(int)> text{};
  bool instances = false;  ///< Whether the size is the number of moving instances.
};

std::vector<Growth> growths(const Scratch& scratch);

/// A plain stream of particles, ready for more keys.
std::string stream(int rate = 500);

/// A tank with a pool of about 2,000 particles in it, ready for more parts.
std::string pool(double spacing = 0.04);

/// "stream", "stepped" and so on: one small effect of each kind.
std::vector<std::pair<std::string, std::string>> kinds_of_effect();

}  // namespace virga::bench
