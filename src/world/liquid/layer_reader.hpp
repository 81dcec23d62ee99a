// Reads a layer of type "liquid" into its effect's plan.
#pragma once

#include "world/plan_reader.hpp"

namespace virga::world {

/// `number` is its place among its file's layers, from 1.
void read_liquid_layer(PlanReader& reader, const effect::Section& layer, std::size_t number);

}  // namespace virga::world
