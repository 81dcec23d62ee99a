#include "world/plan_reader.hpp"

#include "base/text.hpp"
#include "world/flat_keys.hpp"
#include "world/liquids.hpp"
#include "world/placement.hpp"
#include "world/substances.hpp"

namespace virga::world {

using effect::Field;
using effect::Section;

std::optional<Vec2> fixed(const expr::Vec& v) {
  const std::optional<double> x = v[0].value(), y = v[1].value();
  if (!x || !y) return std::nullopt;
  return Vec2{static_cast<float>(*x), static_cast<float>(*y)};
}

void PlanReader::read(const Section& root, const Liquids* liquids) {
  keys.share_vars(root["vars"]);
  plan.substances = read_substances(keys, root["substance"]);
  for (const Section& it : root["collider"].sections()) read_collider(it, liquids != nullptr);
  std::size_t number = 0;
  for (const Section& layer : root["layer"].sections()) {
    ++number;
    if (liquids == nullptr || layer.type() != "liquid" || keys.failed()) continue;
    liquids->read_layer(*this, layer, number);
  }
}

void PlanReader::refuse(const Field& field, const Error& cause) {
  keys.fail(field, join("cannot be used: ", cause.message));
}

MovingShape PlanReader::moving_shape(const Section& section) {
  const expr::Vec position = keys.read(section["position"]);
  liquid::Shape shape = read_shape(keys, section["shape"]);
  if (const std::optional<Vec2> at = fixed(position)) {
    require(section["position"], [&] { return check_shape(Placement({*at}).place(shape)); });
  }
  return {std::move(shape),
          scope.formula(std::array{position[0], position[1], keys.number(section["angle"])})};
}

/// One that has no outline in the plane serves particles alone.
void PlanReader::read_collider(const Section& section, bool has_liquid) {
  ColliderPlan collider{section["name"].value().text(),
                        {},
                        substances(section["passes"], {}),
                        color(section["color"])};
  const expr::Vec axis = keys.read(section["axis"]);
  const bool tilts = fixed(axis) != Vec2{} || axis[2].value() <= 0.0;
  if (tilts && has_liquid) keys.fail(section["axis"], "must be [0, 0, 1] for liquid to meet it");
  const Section shape = section["shape"].section();
  const bool edgeless = shape.type() == "plane" && read_vec2(keys, shape["normal"]) == Vec2{};
  if (!has_liquid && (tilts || edgeless)) return;
  collider.solid = moving_shape(section);
  collider.solid.in_world = section["space"].choice() == "world";
  plan.colliders.push_back(std::move(collider));
}

liquid::Substances PlanReader::substances(const Field& field, liquid::Substances absent) {
  return field ? read_substance_set(keys, field, plan.substances) : absent;
}

std::optional<Color> PlanReader::color(const Field& field) {
  return field ? std::optional(read_color(keys, field)) : std::nullopt;
}

}  // namespace virga::world
