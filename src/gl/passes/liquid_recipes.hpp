// The recipes of a liquid's passes, beyond those that take its material.
#pragma once

#include "gl/assembly.hpp"

namespace virga::gl {

/// The looks that one program of the `lit` style serves. Some drivers run both sides of every
/// branch.
struct SheetVariant {
  LiquidLook first = LiquidLook::Water, last = LiquidLook::Water;
  bool plain = false;
};
inline constexpr std::array<SheetVariant, 4> kSheetVariants{{{},
                                                             {LiquidLook::Oil, LiquidLook::Metal},
                                                             {LiquidLook::Lava, LiquidLook::Stone},
                                                             {.plain = true}}};
Recipe sheet_recipe(const SheetVariant& variant);

/// Draws the circles of the `classic` style.
Recipe circles_recipe();

}  // namespace virga::gl
