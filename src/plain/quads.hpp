// Particles, sprites and a liquid's discs.
#pragma once

#include "plain/context.hpp"

namespace virga::plain {

void add_quads(Context& context, const Batch& batch, const Coat& coat, const Sprites& sprites);

}  // namespace virga::plain
