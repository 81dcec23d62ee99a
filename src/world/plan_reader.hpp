// Reads what colliders and liquid layers have in common.
#pragma once

#include <functional>

#include "effect/reader.hpp"
#include "world/liquid_plan.hpp"

namespace virga::world {

class PlanReader {
 public:
  using Images = std::function<const Image&(const effect::Field&)>;

  PlanReader(effect::Reader& reader, Images find_image, LiquidPlan& into)
      : keys(reader), images(std::move(find_image)), plan(into) {}

  /// `liquids` is null only for a file with no liquid layer.
  void read(const effect::Section& root, const Liquids* liquids);

  /// Makes a refusal an error of `field`. In play it would have no line, or go unnoticed.
  void require(const effect::Field& field, const auto& attempt) {
    if (keys.failed()) return;
    if (const auto done = attempt(); !done) refuse(field, done.error());
  }
  MovingShape moving_shape(const effect::Section& section);
  liquid::Substances substances(const effect::Field& field, liquid::Substances absent);
  std::optional<Color> color(const effect::Field& field);

  effect::Reader& keys;
  const Images images;
  LiquidPlan& plan;
  looks::FormulaScope scope{keys};

 private:
  void refuse(const effect::Field& field, const Error& cause);
  void read_collider(const effect::Section& section, bool has_liquid);
};

/// The value of a vector that reads neither params nor `time`.
std::optional<Vec2> fixed(const expr::Vec& v);

}  // namespace virga::world
