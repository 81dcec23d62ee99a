// A liquid's outline as polygons and triangles, for hosts that draw without shaders:
//
//   virga::liquid::Tracer tracer;
//   fill_triangles(tracer.trace(pool).triangles);  // each frame
#pragma once

#include <memory>
#include <span>

#include "virga/liquid.hpp"

namespace virga::liquid {

/// One connected body of liquid. A ring does not repeat its first point, and has the liquid on its
/// left where y is up: so the outer one runs from +x towards +y, and holes the other way.
struct Island {
  std::span<const Vec2> outer{};
  std::span<const std::span<const Vec2>> holes{};
};

/// In the host's coordinates, with points about half a spacing apart.
struct Silhouette {
  std::span<const Island> islands{};
  /// Three corners each, wound as an outer ring is. They fill the islands, and meet only corner to
  /// corner, so they leave no cracks.
  std::span<const Vec2> triangles{};
};

/// Finds the outline that the `lit` style draws: level where the liquid rests, joined along
/// streams, and ending at walls. Keep one between frames, and it reuses its memory.
class Tracer {
 public:
  Tracer();
  Tracer(Tracer&& other) noexcept;
  Tracer& operator=(Tracer&& other) noexcept;
  ~Tracer();

  /// Of these substances, at `shown_positions`. Valid until the next call.
  Silhouette trace(const Liquid& liquid, Substances which = Substances::all());

 private:
  class Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace virga::liquid
