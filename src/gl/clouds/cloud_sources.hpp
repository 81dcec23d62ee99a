// The shaders of clouds, put together.
#pragma once

#include "gl/assembly.hpp"

namespace virga::gl {

/// The vertex and the fragment shader that trace a layer of the lit style into a buffer.
std::array<std::string, 2> cloud_tracer(const looks::Styling& styling);

}  // namespace virga::gl
