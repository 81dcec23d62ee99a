// Only an effect with liquid leads to these functions. The first piece is linked with empty ones in
// their places, to learn what it can do without.
#include <cstdlib>

#include "common/liquid_extent.hpp"
#include "gl/painter.hpp"
#include "world/liquids.hpp"

using namespace virga;

#define DOOR(function, symbol, Argument)                                                      \
  decltype(function(std::declval<Argument>())) door##symbol(Argument) asm("__wrap_" #symbol); \
  decltype(function(std::declval<Argument>())) door##symbol(Argument) { std::abort(); }

// clang-format off
DOOR(world::make_liquids, _ZN5virga5world12make_liquidsERNS0_5StateE, world::State&)
DOOR(gl::make_liquid_painter, _ZN5virga2gl19make_liquid_painterERNS0_7ContextE, gl::Context&)
DOOR(gl::liquid_recipe, _ZN5virga2gl13liquid_recipeERKNS_5looks7StylingE, const looks::Styling&)
DOOR(apps::liquid_extent, _ZN5virga4apps13liquid_extentERKNS_6EffectE, const Effect&)
// clang-format on
