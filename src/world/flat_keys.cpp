#include "world/flat_keys.hpp"

#include "base/text.hpp"
#include "base/vectors.hpp"
#include "liquid/solids/region.hpp"

namespace virga::world {
namespace {

using effect::Field;
using effect::Reader;
using effect::Section;
using namespace liquid;

/// How far a plane reaches. A float still resolves a tenth of a millimetre there.
constexpr float kPlaneReach = 1000;
constexpr int kRimPoints = 96;

float at(const expr::Vec& value, std::size_t i) {
  return static_cast<float>(value[i].value().value_or(0));
}

std::vector<Vec2> read_points(Reader& reader, const Field& field) {
  std::vector<Vec2> points;
  for (const expr::Vec& point : reader.points(field))
    points.push_back({at(point, 0), at(point, 1)});
  return points;
}

Shape read_ring(Reader& reader, const Section& keys) {
  Circle ring{read_vec2(reader, keys["center"]), read_float(reader, keys["radius"])};
  ring.inner_radius = static_cast<float>(reader.constant_or(keys["inner_radius"], ring.radius));
  if (ring.inner_radius > ring.radius) {
    reader.fail(keys["inner_radius"], "must not be above 'radius'");
  }
  if (ring.inner_radius < ring.radius || ring.radius == 0) return ring;
  Chain rim{.loop = true};
  for (int i = 0; i < kRimPoints; ++i) {
    const double angle = 360.0 * i / kRimPoints;
    const Vec2 outward{static_cast<float>(sine(angle + 90)), static_cast<float>(sine(angle))};
    rim.points.push_back(ring.center + outward * ring.radius);
  }
  return rim;
}

Chain read_line(Reader& reader, const Section& keys) {
  const Field end = keys["from"] ? keys["from"] : keys["to"];
  if (!end) {
    const Vec2 center = read_vec2(reader, keys["center"]);
    const Vec2 half = read_vec2(reader, keys["size"]) * 0.5f;
    return {{center - half, center + half}};
  }
  if (!keys["from"] || !keys["to"] || keys["center"] || keys["size"]) {
    reader.fail(end, "takes both 'from' and 'to', and then no 'center' or 'size'");
  }
  return {{read_vec2(reader, keys["from"]), read_vec2(reader, keys["to"])}};
}

Polygon read_plane(Reader& reader, const Section& keys) {
  const Vec2 point = read_vec2(reader, keys["point"]);
  const Vec2 normal = read_vec2(reader, keys["normal"]);
  if (!std::isnormal(length(normal))) {
    reader.fail(keys["normal"], "must point somewhere in the xy plane");
  }
  const Vec2 down = normal * (-kPlaneReach / length(normal));
  const Vec2 along{-down.y, down.x};
  return {{point + along, point - along, point - along + down, point + along + down}};
}

Shape read_unchecked(Reader& reader, const Section& keys) {
  const auto vec2 = [&](std::string_view key) { return read_vec2(reader, keys[key]); };
  const auto number = [&](std::string_view key) { return read_float(reader, keys[key]); };
  const std::string_view type = keys.type();
  if (type == "box") return Rectangle{vec2("center"), vec2("size"), number("angle")};
  if (type == "circle" || type == "sphere") return Circle{vec2("center"), number("radius")};
  if (type == "ring") return read_ring(reader, keys);
  if (type == "capsule" && vec2("from") == vec2("to")) return Circle{vec2("to"), number("radius")};
  if (type == "capsule") return Capsule{vec2("from"), vec2("to"), number("radius")};
  if (type == "polygon") return Polygon{read_points(reader, keys["points"])};
  if (type == "line") return read_line(reader, keys);
  if (type == "plane") return read_plane(reader, keys);
  return Chain{read_points(reader, keys["points"]), keys["loop"].value().flag()};
}

}  // namespace

float read_float(Reader& reader, const Field& field) { return at(reader.read(field), 0); }

Vec2 read_vec2(Reader& reader, const Field& field) {
  const expr::Vec v = reader.read(field);
  return {at(v, 0), at(v, 1)};
}

Color read_color(Reader& reader, const Field& field) {
  const expr::Vec c = reader.read(field);
  return {at(c, 0), at(c, 1), at(c, 2), at(c, 3)};
}

Status check_shape(const Shape& shape, float spacing) {
  const Result<Region> region = Region::of(shape, Scale{.cell = spacing / kSpacing});
  return region ? Status() : region.error();
}

Shape read_shape(Reader& reader, const Field& field, const Section& shape) {
  Shape result = read_unchecked(reader, shape);
  if (reader.failed()) return Circle{{}, 1};
  const Status accepted = check_shape(result);
  if (accepted) return result;
  Field here = field;
  here.line = shape.line();
  reader.fail(here, join("is not a usable ", shape.type(), ": ", accepted.error().message));
  return Circle{{}, 1};
}

}  // namespace virga::world
