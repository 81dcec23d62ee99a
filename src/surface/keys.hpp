// Reads how a liquid is drawn.
#pragma once

#include "looks/styling_reader.hpp"

namespace virga::surface {

looks::Styling read_styling(const looks::Context& context, const effect::Section& layer);

}  // namespace virga::surface
