// One world, drawn by `gl::Renderer` and from plain triangles.
#pragma once

#include "engine.hpp"
#include "gl/screen.hpp"

namespace virga::test {

inline constexpr int kSide = 96;
inline constexpr Color kSlate{0.2f, 0.3f, 0.4f, 1};

/// How two pictures differ, in steps of 1/255.
struct Gap {
  double mean = 0;
  double wrong = 0;  ///< The part of all values that are more than 24 apart.
  double ink = 0;    ///< The mean by which the first differs from the background.
};

inline Gap gap_between(const Image& a, const Image& b, Color background = kSlate) {
  const std::array behind{background.r, background.g, background.b};
  Gap gap;
  const double each = 1.0 / (3.0 * a.width * a.height);
  for (std::size_t i = 0; i < a.rgba.size(); ++i) {
    if (i % 4 == 3) continue;
    const int apart = std::abs(a.rgba[i] - b.rgba[i]);
    gap.mean += apart * each;
    gap.wrong += apart > 24 ? each : 0;
    gap.ink += std::abs(a.rgba[i] - 255.0 * behind[i % 4]) * each;
  }
  return gap;
}

struct Rivals {
  Image by_gl(World& world, const Camera& camera) {
    return picture(canvas, renderer, world, camera, kSlate);
  }

  Image by_triangles(World& world, const Camera& camera, const plain::BuilderDef& def = {},
                     bool linear = false) {
    plain::Builder builder(def);
    const plain::Frame frame = must(builder.build(world, camera, {kSide, kSide}));
    canvas.clear(kSlate);
    Engine engine = blank;
    engine.draw(frame, def.space == plain::Space::Pixels ? Camera::pixels(kSide, kSide) : camera,
                linear);
    return canvas.read();
  }

  Gap gap(World& world, const Camera& camera, const plain::BuilderDef& def = {},
          bool linear = false) {
    const Image expected = by_gl(world, camera);
    return gap_between(expected, by_triangles(world, camera, def, linear));
  }

  apps::Canvas canvas = must(apps::Canvas::create(kSide, kSide));
  gl::Renderer renderer = must(gl::Renderer::create({canvas.loader(), gl::Backend::Cpu}));
  Engine blank;
};

// NOLINTNEXTLINE(readability-identifier-naming,misc-unused-parameters): made by the macro.
MATCHER_P(IsWithin, share, "") {
  *result_listener << "differs by " << arg.mean << " where the effect adds " << arg.ink;
  return arg.ink > 1 && arg.mean <= share * arg.ink;
}

}  // namespace virga::test
