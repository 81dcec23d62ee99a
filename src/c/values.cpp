#include "c/values.hpp"

#include <cstddef>

namespace virga::c {

liquid::Shape shape_of(const virga_shape* shape) {
  const virga_shape& s = need(shape, "the shape");
  if (s.point_count > liquid::kMaxShapePoints) {
    throw Refusal(VIRGA_INVALID, "a shape's points are past the limit of ",
                  std::to_string(liquid::kMaxShapePoints).c_str());
  }
  const std::span<const Vec2> points = twins(s.points, s.point_count, "the shape's 'points'");
  switch (s.type) {
    case VIRGA_CIRCLE:
      return liquid::Circle{twin(s.center), s.radius, s.inner_radius};
    case VIRGA_RECTANGLE:
      return liquid::Rectangle{twin(s.center), twin(s.size), s.angle};
    case VIRGA_CAPSULE:
      if (points.size() != 2) throw Refusal(VIRGA_INVALID, "a capsule", " needs two 'points'");
      return liquid::Capsule{points[0], points[1], s.radius};
    case VIRGA_POLYGON:
      return liquid::Polygon{{points.begin(), points.end()}, s.radius};
    case VIRGA_CHAIN:
      return liquid::Chain{{points.begin(), points.end()}, s.loop};
    default:
      throw Refusal(VIRGA_INVALID, "the shape's 'type'", " is none of its constants");
  }
}

virga_shape shape_of(const liquid::Shape& shape) {
  virga_shape s{};
  s.type = static_cast<virga_shape_type>(shape.index());
  if (const auto* circle = std::get_if<liquid::Circle>(&shape)) {
    s.center = twin(circle->center);
    s.radius = circle->radius;
    s.inner_radius = circle->inner_radius;
  } else if (const auto* rectangle = std::get_if<liquid::Rectangle>(&shape)) {
    s.center = twin(rectangle->center);
    s.size = twin(rectangle->size);
    s.angle = rectangle->angle;
  } else if (const auto* capsule = std::get_if<liquid::Capsule>(&shape)) {
    static_assert(offsetof(liquid::Capsule, b) == sizeof(Vec2));
    give(std::span(&capsule->a, 2), &s.points, &s.point_count);
    s.radius = capsule->radius;
  } else if (const auto* polygon = std::get_if<liquid::Polygon>(&shape)) {
    give(polygon->points, &s.points, &s.point_count);
    s.radius = polygon->radius;
  } else if (const auto* chain = std::get_if<liquid::Chain>(&shape)) {
    give(chain->points, &s.points, &s.point_count);
    s.loop = chain->loop;
  }
  return s;
}

Selection selection_of(const virga_selection& s) {
  Selection selection{.mask = ~s.hidden, .order = choice(s.order, Order::BackToFront, "'order'")};
  if (s.instances != nullptr || s.instance_count > 0) {
    selection.instances = twins(s.instances, s.instance_count, "'instances'");
  }
  return selection;
}

}  // namespace virga::c

using virga::Camera;
using virga::c::twin;

virga_transform virga_at(virga_vec3 position) { return twin(virga::Transform{twin(position)}); }

virga_quat virga_quat_about(virga_vec3 axis, float degrees) {
  return twin(virga::Quat::about(twin(axis), degrees));
}

virga_camera virga_camera_flat(virga_vec2 center, float height, float aspect) {
  return twin(Camera::flat(twin(center), height, aspect));
}

virga_camera virga_camera_pixels(float width, float height) {
  return twin(Camera::pixels(width, height));
}

virga_camera virga_camera_look_at(virga_vec3 eye, virga_vec3 target, float height, float aspect) {
  return twin(Camera::look_at(twin(eye), twin(target), height, aspect));
}
