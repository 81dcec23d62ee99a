// The shaders that trace the lit style into buffers.
#pragma once

#include <string>

#include "looks/styling.hpp"

namespace virga::gl {

/// One ray of the scout's stands for a square of the tracer's, with this many along its side.
inline constexpr int kScoutBlock = 4;

struct TracerSources {
  std::string vertex;
  std::string scout;  ///< Finds where rays may meet a cloud. Shadows have none.
  std::string tracer;

  static TracerSources of(const looks::Styling& styling);
};

}  // namespace virga::gl
