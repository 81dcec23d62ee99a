// Which look each substance has, and which substances share a surface.
#pragma once

#include <vector>

#include "liquid/skin/skin.hpp"
#include "virga/draw_list.hpp"

namespace virga::surface {

/// The one that a batch's layer gives it, or else the one that its properties suggest.
LiquidLook look_of(const Batch& batch, liquid::SubstanceId substance);

/// The phases of a liquid, from back to front.
struct Layering {
  std::vector<liquid::skin::Phase> phases;
  std::vector<LiquidLook> looks;
  bool operator==(const Layering&) const = default;

  void arrange(const Batch& batch, liquid::Substances present);
};

}  // namespace virga::surface
