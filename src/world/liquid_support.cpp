#include "world/liquids.hpp"

namespace virga {

world::Liquids* liquid_support(world::State& world) { return world::make_liquids(world).release(); }

}  // namespace virga
