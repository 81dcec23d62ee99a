// A built-in shape or cone is used wherever it is exact. Only the others become expressions.
#include "import/ogre/launch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "base/vectors.hpp"

namespace virga::importer::ogre {
namespace {

using Terms = std::array<std::string, 3>;

// Without what rounding has left of a zero.
std::array<double, 3> parts_of(Vec3 v) {
  std::array<double, 3> parts{v.x, v.y, v.z};
  for (double& part : parts) part = std::abs(part) < 1e-6 * length(v) ? 0 : rounded(part);
  return parts;
}

// Each of the three components of `origin` + the sum of `axes[i] * terms[i]`.
Terms combined(Vec3 origin, const std::array<Vec3, 3>& axes, const Terms& terms) {
  Terms sums;
  for (std::size_t c = 0; c < 3; ++c) {
    std::string& sum = sums[c];
    if (const double constant = parts_of(origin)[c]; constant != 0) sum = text_of(constant);
    for (std::size_t i = 0; i < 3; ++i) {
      const double factor = parts_of(axes[i])[c];
      if (factor == 0) continue;
      sum += sum.empty() ? scaled(factor, terms[i])
                         : (factor < 0 ? " - " : " + ") + scaled(std::abs(factor), terms[i]);
    }
    if (sum.empty()) sum = "0";
  }
  return sums;
}

std::string vector_of(const Terms& terms) {
  return join("vec3(", terms[0], ", ", terms[1], ", ", terms[2], ")");
}

Value list_of(const Terms& terms) {
  Value list = Value::list({});
  for (const std::string& term : terms) list.push(term == "0" ? Value(0) : Value(term));
  return list;
}

// A point of the shape, in parts of its reach.
Terms unit_point(Layer& layer, const Source& source) {
  const auto signed_draw = [&](const char* name, std::size_t axis) {
    return source.reach[axis] == Vec3{} ? "0" : layer.term(name, {0, 1});
  };
  if (source.shape == Shape::Point) return {};
  if (source.shape == Shape::Box)
    return {signed_draw("side", 0), signed_draw("top", 1), signed_draw("front", 2)};

  const std::string around = "(radians(" + layer.term("around", between(0, 360)) + "))";
  const auto circle = [&](const std::string& x, const std::string& y, std::string z) {
    return Terms{x + " * cos" + around, y + " * sin" + around, std::move(z)};
  };
  if (source.shape == Shape::Cylinder) {
    const std::string radius = "sqrt(" + layer.term("area", between(0, 1)) + ")";
    return circle(radius, radius, signed_draw("front", 2));
  }
  if (source.shape == Shape::Ellipsoid) {
    const std::string radius =
        layer.var("radius", "pow(" + layer.term("volume", between(0, 1)) + ", 1 / 3)");
    const std::string front = layer.term("front", {0, 1});
    const std::string girth =
        layer.var("girth", join(radius, " * sqrt(1 - ", front, " * ", front, ")"));
    return circle(girth, girth, radius + " * " + front);
  }
  const std::string x = layer.term("side", between(source.inner[0], 1));
  const std::string y = layer.term("top", between(source.inner[1], 1));
  if (source.shape == Shape::Ring) return circle(x, y, signed_draw("front", 2));
  const std::string z = layer.term("front", between(source.inner[2], 1));
  const std::string down = "(radians(" + layer.term("from_pole", between(0, 180)) + "))";
  return circle(x + " * sin" + down, y + " * sin" + down, z + " * cos" + down);
}

// The full extents along x, y and z, if the shape's sides lie along them.
std::optional<Vec3> upright_size(const Source& source) {
  Vec3 size;
  int sides = 0;
  for (const Vec3 reach : source.reach) {
    sides += 3 - static_cast<int>(std::ranges::count(parts_of(reach), 0.0));
    size = size + Vec3{std::abs(reach.x), std::abs(reach.y), std::abs(reach.z)} * 2;
  }
  const bool upright = sides == 3 - std::ranges::count(source.reach, Vec3{}) &&
                       sides == 3 - std::ranges::count(parts_of(size), 0.0);
  return upright ? std::optional(size) : std::nullopt;
}

std::optional<Value> built_in_shape(const Source& source) {
  const std::optional<Vec3> size = upright_size(source);
  if (size && (source.shape == Shape::Box || source.shape == Shape::Ellipsoid)) {
    return Value::table({{"type", source.shape == Shape::Box ? "box" : "ellipsoid"},
                         {"size", vector_value(*size)}});
  }
  const double radius = rounded(length(source.reach[0]), 5);
  if (source.shape != Shape::Cylinder || radius != rounded(length(source.reach[1]), 5))
    return std::nullopt;
  Value shape = Value::table({{"type", "cylinder"},
                              {"radius", radius},
                              {"height", rounded(2 * length(source.reach[2]), 5)}});
  if (source.direction != Vec3{0, 1, 0}) shape.set("axis", vector_value(source.direction));
  return shape;
}

// A direction of the cone about z.
Terms in_cone(Layer& layer, const Source& source) {
  const std::string along =
      source.crowds_axis
          ? layer.var("along", "cos(radians(" + layer.term("tilt", between(0, source.angle)) + "))")
          : layer.term(
                "along",
                between(in_decimals(std::cos(source.angle * std::numbers::pi / 180), 1e6), 1));
  const std::string across = layer.var("across", join("sqrt(1 - ", along, " * ", along, ")"));
  const std::string bearing = "(radians(" + layer.term("bearing", between(0, 360)) + "))";
  return {across + " * cos" + bearing, across + " * sin" + bearing, along};
}

std::string offset_from(const std::string& point, Vec3 origin) {
  return origin == Vec3{} ? point : point + " - " + vector_text(origin);
}

std::string birth_direction(Layer& layer, const Source& source, const std::string& at) {
  if (source.away_from) {
    std::string axis = layer.var("away", "normalize(" + offset_from(at, *source.away_from) + ")");
    if (source.angle == 0) return axis;
    // Any slanted vector serves to find one across the axis.
    const std::string side = layer.var("aside", "normalize(cross(" + axis + ", vec3(1, 2, 3.3)))");
    const Terms cone = in_cone(layer, source);
    return join("(", cone[0], " * ", side, " + ", cone[1], " * cross(", axis, ", ", side, ") + ",
                cone[2], " * ", axis, ")");
  }
  const Vec3 axis = source.direction;
  if (source.angle == 0 || axis == Vec3{}) return vector_text(axis);
  const Vec3 side =
      normalize(cross(std::abs(axis.z) < 0.9f ? Vec3{0, 0, -1} : Vec3{0, 1, 0}, axis), {});
  return vector_of(combined({}, {side, cross(axis, side), axis}, in_cone(layer, source)));
}

void add_flight(Layer& layer, const Source& source, bool copy) {
  const std::string at = copy ? "parent_position + position" : "position";
  const bool at_rest = source.away_from ? !copy && source.shape == Shape::Point &&
                                              source.away_from == source.position
                                        : source.direction == Vec3{};
  if (at_rest || source.speed.draw().is(0)) return;
  layer.set("speed", source.speed.draw().value());
  if (source.crowds_axis && source.angle > 0) {
    return layer.set("direction", birth_direction(layer, source, at));
  }
  if (source.angle > 0) layer.set("spread", rounded(source.angle));
  if (source.away_from) {
    layer.set("direction", offset_from(at, *source.away_from));
  } else if (source.direction != Vec3{0, 1, 0} && source.angle < 180) {
    layer.set("direction", vector_value(source.direction));
  }
}

}  // namespace

Value vector_value(Vec3 v) {
  const auto [x, y, z] = parts_of(v);
  return Value::list({x, y, z});
}

std::string vector_text(Vec3 v) { return vector_of(combined(v, {}, {})); }

void add_launch(Layer& layer, const Source& source, bool copy) {
  const bool is_point = source.reach == std::array<Vec3, 3>{};
  const std::optional<Value> shape = is_point ? std::nullopt : built_in_shape(source);
  if (shape) layer.set("shape", *shape);
  const Vec3 center = copy ? Vec3{} : source.position;
  if (!shape && !is_point) {
    layer.set("position", list_of(combined(center, source.reach, unit_point(layer, source))));
  } else if (center != Vec3{}) {
    layer.set("position", vector_value(center));
  }
  add_flight(layer, source, copy);
}

}  // namespace virga::importer::ogre
