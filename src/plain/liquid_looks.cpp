#include "plain/liquid_looks.hpp"

#include "base/vectors.hpp"
#include "liquid/skin/grid.hpp"

namespace virga::plain {
namespace {

using liquid::skin::ease;
using liquid::skin::saturate;
using liquid::skin::squared;

constexpr Vec3 kOnes{1, 1, 1};

Vec3 rgb_of(Color color) { return {color.r, color.g, color.b}; }
Color with_alpha(Vec3 color, float alpha) { return {color.x, color.y, color.z, alpha}; }
Vec3 filtered(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
Vec3 mixed(Vec3 a, Vec3 b, float share) { return a + (b - a) * share; }

Color color_setting(const Batch& batch, std::string_view name) {
  const std::span<const float> numbers = batch.setting(name);
  return {numbers[0], numbers[1], numbers[2], numbers[3]};
}

}  // namespace

LiquidLooks::LiquidLooks(const Batch& batch)
    : tint_(batch.liquid->tint),
      light_color_(color_setting(batch, "u_light_color")),
      foam_color_(color_setting(batch, "u_foam_color")),
      gloss_(batch.setting("u_gloss")[0]),
      clarity_(batch.setting("u_clarity")[0]),
      foam_(batch.setting("u_foam")[0]) {
  const std::span<const float> way = batch.setting("u_light");
  const Vec3 light = normalize({way[0], way[1], way[2]}, {0, 0, 1});
  light_ = {light.x, light.y};
}

void LiquidLooks::Film::lay_over(Vec3 color, float share) {
  own = mixed(own, color, share);
  alpha += (1 - alpha) * share;
}

LiquidLooks::Film LiquidLooks::fill(const Spot& spot, Vec3 color, float opacity,
                                    float tinting) const {
  const auto [r, g, b, a] = spot.color;
  const float clear = std::min((1 - opacity * a) * 2 * clarity_, 1.0f);
  const Vec3 passes =
      mixed(kOnes, Vec3{r, g, b} * (1 / (std::max({r, g, b}) + 1e-3f)), tinting * a);
  // One alpha cannot tint what lies behind, so the tint is that of a fairly light background.
  const float shared = 0.8f * std::min({passes.x, passes.y, passes.z}) + 0.2f;
  const auto beyond = [shared](float x) { return std::max(x - shared, 0.0f); };
  const Vec3 tint{beyond(passes.x), beyond(passes.y), beyond(passes.z)};
  return {color * (1 - clear) + tint * (0.75f * clear), 1 - clear * shared};
}

LiquidLooks::Film LiquidLooks::water(const Spot& spot, Shade& shade) const {
  const Vec3 color = rgb_of(spot.color);
  const float deep = spot.thickness, under = 1 - spot.body;
  const Vec3 shallow =
      color + filtered(kOnes - color, {0.06f * color.y, 0.45f * color.z, 0.3f * color.z});
  const Vec3 abyss = filtered(color, color * 0.28f + Vec3{0.14f, 0.14f + 0.1f * color.z, 0.14f});
  const Vec3 pale = mixed(shallow, kOnes, 0.75f), white = rgb_of(foam_color_);
  Film film = fill(spot,
                   mixed(mixed(shallow, color, ease(0, 0.55f, deep - 0.6f * under)), abyss,
                         ease(0.15f, 1, deep)),
                   0.5f + 0.24f * deep, 0.8f + 0.2f * deep);
  const float gathered = 0.8f * under * spot.body + 0.5f * std::max(-dot(spot.bulge, light_), 0.0f);
  film.lay_over(mixed(shallow, pale, 0.3f), gathered * spot.color.a);
  const float foam = spot.foam * foam_, froth = ease(0.4f, 1.15f, foam);
  film.lay_over(mixed(shallow, white, 0.45f), 0.7f * saturate(1.2f * foam) * foam_color_.a);
  film.lay_over(filtered(white, mixed(pale, kOnes, 0.6f)), 0.92f * froth * foam_color_.a);
  film.lay_over(mixed(color, abyss, 0.3f), ease(0.5f, 0, spot.height) * (0.75f - 0.4f * froth));
  shade.line = with_alpha(pale, 0.14f + 0.8f * ease(-0.05f, 0.5f, dot(spot.slope, light_)));
  shade.across = 0.1f + spot.height;
  return film;
}

LiquidLooks::Film LiquidLooks::glossy(LiquidLook look, const Spot& spot, Shade& shade) const {
  const Vec3 color = rgb_of(spot.color), dark = filtered(color, color * 0.45f + kOnes * 0.25f);
  const Vec3 pale =
      color +
      filtered(kOnes - color, {std::sqrt(color.x), std::sqrt(color.y), std::sqrt(color.z)}) * 0.5f;
  const Vec2 slope =
      spot.slope * (0.95f - 0.45f * ease(0.15f, 0.5f, spot.body)) + spot.bulge * 0.85f;
  const float tilt = length(slope), facing = dot(slope, light_) / std::max(tilt, 1.0f);
  const float core = ease(0.35f, 1, spot.body), deep = spot.thickness,
              rim = squared(1 - spot.height);
  Film film;
  if (look == LiquidLook::Oil || look == LiquidLook::Slime) {
    film = fill(spot, mixed(mixed(pale, color, core), dark, 0.9f * deep * core),
                look == LiquidLook::Oil ? 0.7f + 0.2f * deep : 0.84f, 1);
    film.lay_over(pale,
                  (look == LiquidLook::Oil ? 0.6f : 0.9f) * std::max(-facing, 0.0f) * spot.height);
  } else if (look == LiquidLook::Paint) {
    film = fill(spot, mixed(color, dark, 0.6f * deep * core), 1, 1);
    film.lay_over(facing > 0 ? pale : dark, std::abs(facing));
  } else {
    const float up = slope.y - 0.4f * slope.x,
                face = 0.87f - 0.3f * deep + 0.2f * std::sin(9 * deep);
    film = fill(spot,
                color * (face + ((up > 0 ? 1.3f : 0.35f) - face) * ease(0.05f, 0.3f, std::abs(up))),
                1, 1);
  }
  film.lay_over(dark, (look == LiquidLook::Paint ? 0.4f : 0.8f) * rim);
  shade.line.a = 0.7f * ease(0.05f, 0.95f, dot(slope, light_) / (tilt * length(light_) + 1e-3f));
  shade.across = 0.5f + (0.38f - tilt) * 2.5f;
  return film;
}

LiquidLooks::Film LiquidLooks::rough(LiquidLook look, const Spot& spot, Shade& shade) const {
  const Vec3 color = rgb_of(spot.color);
  const float facing = dot(spot.slope * 0.5f + spot.bulge * 0.7f, light_);
  const float rim = squared(1 - spot.height), facet = spot.lot - 0.5f, mottle = spot.foam - 0.5f;
  if (look == LiquidLook::Lava) {
    const float cooled = ease(0.5f, 0.05f, spot.speed) * ease(0.3f, 0.75f, spot.body);
    const float crust = ease(0, 0.5f,
                             (0.45f + 0.8f * cooled) * (1.1f - 0.2f * spot.away) - 0.5f * spot.lot +
                                 0.9f * mottle - 0.1f);
    const float heat = (0.95f + 1.1f * mottle) * (1 - 0.5f * rim) * (1 - 0.88f * crust);
    const Vec3 glow = filtered(color, {ease(-0.1f, 0.7f, heat), heat * heat, heat * heat}) +
                      Vec3{0.32f, 1.2f, 0.48f} * (color.x * squared(std::max(heat - 0.6f, 0.0f)));
    return fill(spot, glow + Vec3{0.11f, 0.07f, 0.07f} * crust, 1, 1);
  }
  if (look == LiquidLook::Sand) {
    const float tone = 0.98f + 0.2f * facet + 0.3f * facing - 0.22f * spot.thickness;
    return fill(spot, filtered(color, {tone, tone * (0.5f + 0.5f * tone), tone * tone}), 1, 1);
  }
  if (look == LiquidLook::Stone) {
    return fill(spot,
                color * ((1 + 0.3f * facet + 0.35f * mottle + 0.75f * facing) * (1 - 0.3f * rim)),
                1, 1);
  }
  shade.line.a = saturate(0.55f + facing);
  shade.across = 0.2f + spot.height;
  return fill(spot,
              mixed(filtered(color, filtered(color, color)), color, 0.5f + 0.7f * facet + facing),
              0.8f, 1);
}

Shade LiquidLooks::shade(LiquidLook look, const Spot& given) const {
  Spot spot = given;
  spot.color = with_alpha(filtered(rgb_of(given.color), rgb_of(tint_)), given.color.a);
  Shade shade;
  const Film film =
      look == LiquidLook::Water
          ? water(spot, shade)
          : (look < LiquidLook::Lava ? glossy(look, spot, shade) : rough(look, spot, shade));
  const Vec3 lit = look == LiquidLook::Lava ? kOnes : rgb_of(light_color_);
  const float seen = ease(0, 0.25f, spot.color.a) * tint_.a;
  shade.color =
      with_alpha(filtered(film.own, lit) * (1 / std::max(film.alpha, 1e-3f)), film.alpha * seen);
  shade.line =
      with_alpha(filtered(rgb_of(shade.line), lit), saturate(shade.line.a * gloss_) * seen);
  shade.across = saturate(shade.across);
  return shade;
}

Color LiquidLooks::aura(LiquidLook look, Color color, float strength) const {
  const Vec3 tinted = filtered(rgb_of(color), rgb_of(tint_));
  const float alpha = color.a * tint_.a, glow = std::max(strength - 0.03f, 0.0f);
  if (look != LiquidLook::Lava)
    return with_alpha(filtered(tinted, rgb_of(light_color_)), strength * alpha);
  return with_alpha(filtered(tinted, mixed(tinted, kOnes, 0.5f + glow)),
                    0.6f * ease(-0.03f, 0.55f, glow) * saturate(20 * glow) * alpha);
}

}  // namespace virga::plain
