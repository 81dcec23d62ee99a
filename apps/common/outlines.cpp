#include "common/outlines.hpp"

#include <cmath>
#include <numbers>

#include "common/stage.hpp"

namespace virga::apps {
namespace {

constexpr Color kEarth{0.62f, 0.49f, 0.35f, 1};
constexpr Color kSlate{0.53f, 0.58f, 0.65f, 1};
/// What some substances pass is half clear.
constexpr Color kGrate{0.53f, 0.58f, 0.65f, 0.45f};

}  // namespace

Outline Outline::of(const liquid::Shape& shape) {
  // A liquid cuts curves as finely as its spacing needs.
  Result<liquid::Liquid> fine = liquid::Liquid::create({.spacing = 0.002f});
  Outline outline{.has_area = !std::holds_alternative<liquid::Chain>(shape)};
  if (const auto solid = fine->add_solid(shape)) fine->outline(*solid, outline.ends);
  return outline;
}

Outline Outline::of(const Mask& mask) {
  Outline outline;
  mask.liquid->outline(mask.solid, outline.ends);
  return outline;
}

Outline Outline::at(const liquid::Pose& pose) const {
  const double radians = pose.angle * std::numbers::pi / 180;
  const auto cos = static_cast<float>(std::cos(radians));
  const auto sin = static_cast<float>(std::sin(radians));
  Outline placed = *this;
  for (Vec2& p : placed.ends) {
    p = {pose.position.x + p.x * cos - p.y * sin, pose.position.y + p.x * sin + p.y * cos};
  }
  return placed;
}

Box Outline::bounds() const {
  Box box;
  for (const Vec2 p : ends) box.include({{p.x, p.y, 0}, {p.x, p.y, 0}});
  return box;
}

Result<std::vector<Outline>> outlines_of(Stage& stage, bool with_fixtures) {
  std::vector<Outline> all;
  const auto add = [&](const Outline& outline, const liquid::Pose& pose, Color color) {
    all.emplace_back(outline.at(pose)).color = color;
  };
  if (with_fixtures) {
    const auto masks = stage.world.masks(stage.instance);
    if (!masks) return masks.error();
    for (const Mask& mask : *masks) add(Outline::of(mask), mask.pose, mask.color.value_or(kEarth));
    const auto colliders = stage.world.colliders(stage.instance);
    if (!colliders) return colliders.error();
    for (const Collider& collider : *colliders) {
      add(Outline::of(collider.shape), collider.pose,
          collider.color.value_or(collider.filters ? kGrate : kSlate));
    }
  }
  for (const ShownBody& body : stage.bodies()) {
    add(Outline::of(body.shape), body.pose, body.color);
    // A spoke shows how a wheel turns.
    if (const auto* wheel = std::get_if<liquid::Circle>(&body.shape)) {
      const Outline spoke{{{wheel->inner_radius, 0}, {wheel->radius, 0}}, false};
      const auto [r, g, b, a] = body.color;
      add(spoke, body.pose, {r * 0.6f, g * 0.6f, b * 0.6f, a});
    }
  }
  return all;
}

}  // namespace virga::apps
