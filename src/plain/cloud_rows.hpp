// Runs the clouds' shaders on the CPU.
#pragma once

#include "clouds/viewpoint.hpp"
#include "virga/image.hpp"

namespace virga::plain {

/// A texture of the classic style.
struct Noise {
  const Image* image = nullptr;
  bool smooth = true;
};

struct CloudJob {
  const Batch* batch = nullptr;
  clouds::Viewpoint viewpoint{};  ///< For the lit style,
  std::array<Noise, 3> noises{};  ///< and for the classic.
  bool premultiplied = true, linear = false;
  Image* image = nullptr;  ///< Its sides are whole blocks of `kScoutBlock`.
};

/// Paints `count` rows of blocks, each `step` after the last, and round again after the top one.
void paint_clouds(const CloudJob& job, int first, int step, int count);

}  // namespace virga::plain
