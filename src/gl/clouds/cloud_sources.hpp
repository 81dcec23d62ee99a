// The shaders that trace the lit style into buffers.
#pragma once

#include <string>

#include "clouds/viewpoint.hpp"
#include "looks/styling.hpp"

namespace virga::gl {

using clouds::kScoutBlock;

struct TracerSources {
  std::string vertex;
  std::string scout;  ///< Finds where rays may meet a cloud. Shadows have none.
  std::string tracer;

  static TracerSources of(const looks::Styling& styling);
};

/// The sides of the buffer that a batch is traced into, for a view of this size.
std::array<int, 2> traced_size(const Batch& batch, int width, int height, int largest);

}  // namespace virga::gl
