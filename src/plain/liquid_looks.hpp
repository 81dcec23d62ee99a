// The looks of the `lit` style, as far as colours at vertices can show them. They keep the hues of
// gl/liquid/lit.glsl, and leave out its refraction and its fine patterns.
#pragma once

#include "virga/draw_list.hpp"

namespace virga::plain {

/// One place in a liquid. gl/liquid/sheet.glsl tells what these mean.
struct Spot {
  Color color{};
  float height = 1, body = 1, thickness = 0, foam = 0, speed = 0;
  Vec2 slope{}, bulge{};
  float lot = 0.5f;  ///< Of the grain or plate that it is on,
  float away = 0;    ///< and how far from its middle.
};

struct Shade {
  Color color{};
  Color line{1, 1, 1, 0};  ///< Of the bright line that follows the outline,
  float across = 1;        ///< which is brightest at 0.5 of this, and gone at 0 and at 1.
};

class LiquidLooks {
 public:
  explicit LiquidLooks(const Batch& batch);

  [[nodiscard]] Shade shade(LiquidLook look, const Spot& given) const;
  /// What lies beyond the outline: the glow of lava, or a haze of spray.
  [[nodiscard]] Color aura(LiquidLook look, Color color, float strength) const;

 private:
  /// Premultiplied.
  struct Film {
    Vec3 own{};
    float alpha = 1;

    void lay_over(Vec3 color, float share);
  };

  [[nodiscard]] Film fill(const Spot& spot, Vec3 color, float opacity, float tinting) const;
  Film water(const Spot& spot, Shade& shade) const;
  Film glossy(LiquidLook look, const Spot& spot, Shade& shade) const;
  Film rough(LiquidLook look, const Spot& spot, Shade& shade) const;

  Vec2 light_;
  Color tint_, light_color_, foam_color_;
  float gloss_, clarity_, foam_;
};

}  // namespace virga::plain
