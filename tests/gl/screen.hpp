// A small canvas with a renderer on it.
#pragma once

#include <array>

#include "common/canvas.hpp"
#include "support/dice.hpp"

namespace virga::test {

using Pixel = std::array<int, 4>;
inline constexpr Color kBlack{0, 0, 0, 1};

inline Pixel pixel(const Image& image, int x, int y) {
  const std::uint8_t* at = &image.rgba[4 * static_cast<std::size_t>(y * image.width + x)];
  return {at[0], at[1], at[2], at[3]};
}

inline int largest_difference(const Image& a, const Image& b) {
  int most = 0;
  for (std::size_t i = 0; i < a.rgba.size(); ++i)
    most = std::max(most, std::abs(a.rgba[i] - b.rgba[i]));
  return most;
}

inline Image picture(apps::Canvas& canvas, gl::Renderer& renderer, World& world,
                     const Camera& camera, Color background = kBlack) {
  canvas.clear(background);
  must(renderer.draw(world, camera));
  return canvas.read();
}

struct Screen {
  explicit Screen(apps::Api api = apps::Api::Es3)
      : canvas(must(apps::Canvas::create(64, 64, api))),
        cpu(must(gl::Renderer::create({canvas.loader(), gl::Backend::Cpu}))),
        gpu(must(gl::Renderer::create({canvas.loader(), gl::Backend::Gpu}))) {}

  /// What the GPU path draws, which the CPU path must match.
  Image draw(World& world, const Camera& camera = Camera::flat({}, 64, 1),
             Color background = kBlack) {
    Image image = picture(canvas, gpu, world, camera, background);
    EXPECT_LE(largest_difference(picture(canvas, cpu, world, camera, background), image), 2);
    return image;
  }

  apps::Canvas canvas;
  gl::Renderer cpu, gpu;
};

/// Holds what the GPU captures to what the CPU evaluates.
inline void expect_same_particles(Screen& screen, Scene& scene) {
  const Particles cpu = scene.read();
  const Particles gpu = must(screen.gpu.read(scene.world, scene.id));
  ASSERT_EQ(cpu.size(), gpu.size());
  double extent = 1;
  for (const Particle& p : cpu)
    extent = std::max({extent, distance(p.position), distance(p.velocity)});
  // A stepped particle can take one rounding to the other side of an edge.
  double stepped = 0, apart = 0;
  for (std::size_t i = 0; i < cpu.size(); ++i) {
    const double gap = difference({cpu[i]}, {gpu[i]});
    if (!scene.info(cpu[i].layer).stepped) {
      ASSERT_LE(gap, 1e-4 * extent) << "id " << cpu[i].id;
      continue;
    }
    ++stepped;
    apart += gap > 1e-3 * extent ? 1 : 0;
  }
  EXPECT_LE(apart, stepped / 100);
}

}  // namespace virga::test
