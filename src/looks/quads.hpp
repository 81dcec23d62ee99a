// The styling of particles and of sprites.
#pragma once

#include "looks/batch_values.hpp"
#include "looks/styling_reader.hpp"
#include "particles/layer_graph.hpp"

namespace virga::looks {

Styling read_particle_styling(const Context& context, const effect::Section& layer,
                              const particles::LayerGraph& graph);
Styling read_sprite_styling(const Context& context, const effect::Section& layer);

/// The one quad of a sprite layer's batch.
Sprites sprite_of(const Batch& batch);

}  // namespace virga::looks
