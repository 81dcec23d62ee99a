// The cases of bench/features. Each file is the start of an effect, and then its endings:
//
//     # sizes: 1000 100000        the values of the param `count`; ", drawn" to time the drawing
//     [[layer]] ...
//     ## box | emitter Box        a name, and its peer in Ogre if it has one
//     shape = ...
//
// A file's first case is the baseline of the others. web/bench/features.js reads them too.
#pragma once

#include <array>
#include <string>
#include <vector>

namespace virga::bench {

struct Feature {
  std::string name{}, ogre_part{}, ogre_type{};
  std::string body{};

  /// An effect file with about `count` particles.
  [[nodiscard]] std::string text(int count) const;
};

struct FeatureGroup {
  std::string name{};
  std::array<int, 2> sizes{};
  bool drawn = false;
  std::vector<Feature> features{};
};

/// Throws if the schema has a shape, an affector or a substance that no case uses.
std::vector<FeatureGroup> feature_groups();

}  // namespace virga::bench
