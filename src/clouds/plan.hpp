// What a layer of clouds says, beyond its styling.
#pragma once

#include "looks/styling_reader.hpp"
#include "particles/ticks.hpp"

namespace virga::clouds {

struct Plan {
  particles::Ticks loop = 0;  ///< After which it repeats; 0 if it does not.
};

/// `into.loop` is given.
looks::Styling read_plan(const looks::Context& context, const effect::Section& layer, Plan& into);

}  // namespace virga::clouds
