// Where the particles are, for a host that reads them in every frame.
#pragma once

#include "liquid/swarm.hpp"

namespace virga::liquid {

/// Writes each particle's place, in the host's units, at its index in the roster.
void write_places(const Swarm& swarm, Scale scale, Vec2* places);

}  // namespace virga::liquid
