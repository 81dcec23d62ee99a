#include "editor/model/handles.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "editor/model/view.hpp"

namespace virga::editor {
namespace {

using Role = Handle::Role;

constexpr float kDegree = std::numbers::pi_v<float> / 180;

Vec3 turned(Vec3 v, float radians) {
  const float cos = std::cos(radians), sin = std::sin(radians);
  return {v.x * cos - v.y * sin, v.x * sin + v.y * cos, v.z};
}

/// A number for all sides, or a vector.
std::optional<Vec3> extent_of(const Value& value) {
  const auto side = static_cast<float>(value.number());
  return value.is(Kind::Number) ? Vec3{side, side, 0} : vector_of(value);
}

class Rigger {
 public:
  Rigger(const Value& table, const schema::Table& declared, Path path, float reach, Rigging& out)
      : table_(table), declared_(declared), path_(std::move(path)), reach_(reach), out_(out) {}

  /// `outer` is the frame of its own keys; `base` is the instance's.
  void rig(const Frame& outer, const Frame& base) {
    Frame own = outer;
    for (const std::string_view name : {"position", "center", "point"}) {
      const Value value = get(name);
      if (value.is(Kind::None) || (name == "center" && table_.find("from") != nullptr)) continue;
      // What moves by an expression has no one place.
      if (!vector_of(value) || declared_.name == "set") return rig_inner(std::nullopt, base);
      // A shape that stands where its layer does needs no second handle there.
      const bool is_idle = name == "center" && table_.find(name) == nullptr && placed_;
      own.origin = outer.outward(*vector_of(value));
      if (!is_idle) add(Role::Point, path_ / name, value, outer, *vector_of(value));
      placed_ = name == "position";
    }
    if (get("angle").is(Kind::Text)) return;
    own.radians += static_cast<float>(get("angle").number()) * kDegree;
    rig_points(outer);
    rig_round(own);
    rig_box(own);
    rig_aim(own);
    rig_inner(own, base);
  }

 private:
  [[nodiscard]] Value get(std::string_view name) const {
    if (const Value* given = table_.find(name)) return *given;
    const schema::Key* key = declared_.find(name);
    if (key == nullptr || key->fallback.empty()) return {};
    return *parse_value(key->fallback);
  }

  void add(Role role, const Path& path, const Value& value, const Frame& frame, Vec3 local) {
    const schema::Key* key = declared_.find(path.key());
    const bool flat = role != Role::Point || key->unit == "m" || get("dimensions") == Value(2);
    out_.handles.push_back({role, path, value, frame, frame.outward(local), flat});
  }

  void guide(const Frame& frame, std::vector<Vec3> points) {
    for (Vec3& point : points) point = frame.outward(point);
    out_.guides.push_back(std::move(points));
  }

  void rig_points(const Frame& frame) {
    std::vector<Vec3> line;
    const auto joint = [&](const Path& path, const Value& value) {
      if (!vector_of(value)) return;
      line.push_back(*vector_of(value));
      add(Role::Point, path, value, frame, line.back());
    };
    joint(path_ / "from", get("from"));
    joint(path_ / "to", get("to"));
    const Value points = get("points");
    for (std::size_t i = 0; i < points.items().size(); ++i) {
      joint(path_ / "points" / i, points.items()[i]);
    }
    if (line.empty()) return;
    if (declared_.name == "polygon" || get("loop").flag()) line.push_back(line[0]);
    guide(frame, line);
  }

  void rig_round(const Frame& frame) {
    if (table_.find("from") != nullptr) return;
    // The disc's own axes, where it is not in the xy plane.
    const Vec3 axis = vector_of(get("axis")).value_or(Vec3{0, 0, 1});
    const bool lies_flat = std::abs(axis.y) > std::abs(axis.z);
    for (const std::string_view name : {"radius", "inner_radius"}) {
      const std::optional<Vec3> radii = extent_of(get(name));
      if (!radii || radii->x <= 0 || declared_.find("center") == nullptr) continue;
      std::vector<Vec3> circle;
      for (int degrees = 0; degrees <= 360; degrees += 6) {
        const Vec3 way = turned({1, 0, 0}, static_cast<float>(degrees) * kDegree);
        circle.push_back(
            {way.x * radii->x, lies_flat ? 0 : way.y * radii->y, lies_flat ? way.y * radii->y : 0});
      }
      const float side = name == "radius" ? 1 : -1;
      add(Role::Radius, path_ / name, get(name), frame, {side * radii->x, 0, 0});
      guide(frame, circle);
    }
  }

  void rig_box(const Frame& frame) {
    const std::optional<Vec3> size = extent_of(get("size"));
    const bool is_region = declared_.find("center") != nullptr || declared_.name == "sprite";
    if (!size || !is_region || table_.find("from") != nullptr) return;
    const float x = size->x / 2, y = size->y / 2, z = size->z / 2;
    add(Role::Corner, path_ / "size", get("size"), frame, {x, y, z});
    if (declared_.name == "line") return guide(frame, {{-x, -y, -z}, {x, y, z}});
    guide(frame, {{-x, -y, z}, {x, -y, z}, {x, y, z}, {-x, y, z}, {-x, -y, z}});
    if (z == 0) return;
    guide(frame, {{-x, -y, -z}, {x, -y, -z}, {x, y, -z}, {-x, y, -z}, {-x, -y, -z}});
    for (const Vec2 at : {Vec2{x, y}, Vec2{-x, y}, Vec2{x, -y}, Vec2{-x, -y}}) {
      guide(frame, {{at.x, at.y, -z}, {at.x, at.y, z}});
    }
  }

  void rig_aim(const Frame& frame) {
    const std::string_view name = declared_.find("normal") != nullptr ? "normal" : "direction";
    const Vec3 way = vector_of(get(name)).value_or(Vec3{});
    const bool is_unused = table_.find("velocity") != nullptr || get("speed") == Value(0);
    if (way == Vec3{} || is_unused || declared_.name == "light") return;
    const Vec3 tip = sum({}, way, reach_ / std::hypot(way.x, way.y, way.z));
    add(Role::Aim, path_ / name, get(name), frame, tip);
    guide(frame, {{}, tip});
    const float spread = name == "normal" ? 90 : static_cast<float>(get("spread").number());
    const Vec3 edge = sum({}, tip, name == "normal" ? 100 : 0.7f);
    if (spread > 0 && spread < 180) {
      guide(frame, {turned(edge, spread * kDegree), {}, turned(edge, -spread * kDegree)});
    }
  }

  /// A `shape` is placed from its table, and all else from the instance.
  void rig_inner(const std::optional<Frame>& own, const Frame& base) {
    for (const schema::Key& key : declared_.keys) {
      const Value* value = table_.find(key.name);
      const bool is_shape = key.name == "shape";
      if (value == nullptr || (is_shape && !own)) continue;
      const auto enter = [&](const Value& table, const Path& path) {
        const schema::Table* declared = declaration(key, table);
        if (declared == nullptr) return;
        Rigger inner(table, *declared, path, reach_, out_);
        inner.placed_ = is_shape && placed_;
        inner.rig(is_shape ? *own : base, base);
      };
      if (key.type == schema::Type::Table) enter(*value, path_ / key.name);
      for (std::size_t i = 0; key.type == schema::Type::Tables && i < value->items().size(); ++i) {
        enter(value->items()[i], path_ / key.name / i);
      }
    }
  }

  const Value& table_;
  const schema::Table& declared_;
  Path path_;
  float reach_;
  Rigging& out_;
  bool placed_ = false;  ///< Whether a `position` has a handle at its origin.
};

}  // namespace

Vec3 Frame::outward(Vec3 local) const { return sum(origin, turned(local, radians)); }
Vec3 Frame::inward(Vec3 point) const { return turned(sum(point, origin, -1), -radians); }

Value Handle::dragged(Vec3 point, double step) const {
  Vec3 local = frame.inward(point);
  const float distance = std::hypot(local.x, local.y, local.z);
  if (role == Role::Radius && value.is(Kind::Number)) return tidy(distance, step);
  if (role == Role::Radius) return Value::list({tidy(std::abs(local.x), step), value.items()[1]});
  if (role == Role::Corner) local = {2 * std::abs(local.x), 2 * std::abs(local.y), 2 * local.z};
  if (role == Role::Aim) {
    if (distance == 0) return value;
    local = sum({}, local, 1 / distance);
    step = 0.01;
  }
  Value moved = Value::list({tidy(local.x, step), tidy(local.y, step)});
  if (const double z = tidy(local.z, step); z != 0 || value.items().size() == 3) {
    const bool kept = value.items().size() == 3 && std::abs(value.items()[2].number() - z) < step;
    moved.push(kept ? value.items()[2] : z);
  }
  return moved;
}

Rigging rigging_of(const Value& root, const Path& item, Vec3 emitter, float reach) {
  Rigging rigging;
  if (const schema::Table* declared = item.empty() ? nullptr : declaration_at(root, item)) {
    Rigger(*value_at(root, item), *declared, item, reach, rigging).rig({emitter}, {emitter});
  }
  return rigging;
}

}  // namespace virga::editor
