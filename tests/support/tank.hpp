// The text of small liquid effects.
#pragma once

#include "support/scene.hpp"

namespace virga::test {

/// An open tank, 1 wide, with its floor from the origin along x.
inline const std::string kTank =
    "[[collider]]\nshape = { type = 'chain', points = [[0, 3], [0, 0], [1, 0], [1, 3]] }\n";

inline std::string liquid_layer(const std::string& keys = "spacing = 0.05") {
  return "\n[[layer]]\ntype = 'liquid'\n" + keys + "\n";
}

/// A table in a layer's list.
inline std::string part(const std::string& list, const std::string& keys) {
  return "[[layer." + list + "]]\n" + keys + "\n";
}

inline std::string box(double x, double y, double width, double height) {
  return (testing::Message() << "shape = { type = 'box', center = [" << x << ", " << y
                             << "], size = [" << width << ", " << height << "] }\n")
      .GetString();
}

/// Fills `kTank` to 0.5, with 200 particles at a spacing of 0.05.
inline const std::string kHalfFull = part("fill", box(0.5, 0.25, 1, 0.5));

inline Vec3 center_of(const Particles& all) {
  return vec(mean(all, [](const Particle& p) { return p.position.x; }),
             mean(all, [](const Particle& p) { return p.position.y; }));
}

}  // namespace virga::test
