// The liquid's code is in the module's second piece, which may not have come.
#include "world/liquids.hpp"

/// In library.js. If it is 0, the call is made again once the piece has come.
extern "C" int page_has_liquid();

namespace virga {

world::Liquids* liquid_support(world::State& world) {
  return page_has_liquid() != 0 ? world::make_liquids(world).release() : nullptr;
}

}  // namespace virga
