// Small effects of liquid and of clouds.
#pragma once

#include <string>

#include "virga/camera.hpp"

namespace virga::test {

inline const Camera kPoolView = Camera::flat({0.5f, 0.45f}, 1.1f, 1);
inline constexpr const char* kBlueSky = "sky = ['#2f6fcb', '#cfe4f7']\n";

inline std::string sky(const std::string& keys) {
  return "[[layer]]\ntype = 'clouds'\n" + keys + "\n";
}

/// A ball of one substance over a pool of another.
inline std::string pool(const std::string& surface, const std::string& below = "water",
                        const std::string& above = "water") {
  return R"([[collider]]
    shape = { type = "chain", points = [[0, 1], [0, 0], [1, 0], [1, 1]] }
    [[layer]]
    type = "liquid"
    spacing = 0.025
    surface = { )" +
         surface + R"( }
    [[layer.fill]]
    shape = { type = "box", center = [0.5, 0.2], size = [1, 0.4] }
    substance = ")" +
         below + R"("
    [[layer.fill]]
    shape = { type = "circle", center = [0.35, 0.75], radius = 0.17 }
    substance = ")" +
         above + "\"\n";
}

}  // namespace virga::test
